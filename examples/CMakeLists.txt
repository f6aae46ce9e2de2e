foreach(example knight_game four_player_game nd_moves own_variant)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE anychess_strict)
endforeach()

add_subdirectory(cli)
add_subdirectory(web)
