function(expect_output name pattern)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

if(ANYCHESS_EXAMPLES)
  expect_output(knight_game "\n(1-0|0-1|1/2-1/2) [a-z-]+\n$" knight_game 1)
  expect_output(four_player_game " is out\\." four_player_game)
  expect_output(nd_moves "Raumschach: +B 13 +N 12 +P 15 +Q 14 +U 7\n" nd_moves)
  expect_output(own_variant "^The laws hold.*\n(variant-win|claim-[a-z]+|checkmate)\n$" own_variant)
endif()

if(TARGET anychess_cli)
  add_test(NAME cli COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=$<TARGET_FILE:anychess_cli> -P ${CMAKE_CURRENT_SOURCE_DIR}/cli.cmake)
  add_test(NAME balance COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:anychess_cli>
    -DMPIRUN=$<TARGET_PROPERTY:anychess_cli,MPI_LAUNCHER> -P ${CMAKE_CURRENT_SOURCE_DIR}/balance.cmake)
endif()

if(TARGET anychess-web AND TARGET anychess_cli)
  find_program(ANYCHESS_NODE node)
  find_program(ANYCHESS_SQLITE sqlite3)
  if(ANYCHESS_NODE AND ANYCHESS_SQLITE)
    add_test(NAME web_api COMMAND ${ANYCHESS_NODE} --test ${PROJECT_SOURCE_DIR}/examples/web/tests/api.test.js)
    set_tests_properties(web_api PROPERTIES ENVIRONMENT ANYCHESS_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} TIMEOUT 300)
  else()
    message(STATUS "anychess: leaving out the tests of anychess-web, because node or sqlite3 was not found")
  endif()
endif()
