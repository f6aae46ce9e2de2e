# One libFuzzer target for each group of parsers. They are built on request, by the fuzz preset.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  return()
endif()

add_custom_target(fuzzers)
foreach(parser fen moves network pgn saved_game variant_file)
  add_executable(fuzz_${parser} EXCLUDE_FROM_ALL ${parser}.cpp)
  target_link_libraries(fuzz_${parser} PRIVATE anychess_builtin_variants nlohmann_json::nlohmann_json)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
