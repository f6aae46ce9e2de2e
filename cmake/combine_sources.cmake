# Joins the sources of several targets into one translation unit, for clang-tidy, which spends most of its
# time on the headers that they share. .ci/tidy passes this file as CMAKE_PROJECT_INCLUDE.

# Replaces the compile commands of the targets after `name` by one, in which each source has its own namespace.
function(anychess_combine_targets name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${name}_sources/combined.cpp)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  foreach(target ${ARGN})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    get_target_property(target_directory ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source ${sources})
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${target_directory})
      cmake_path(GET source PARENT_PATH source_directory)
      target_include_directories(${name} PRIVATE ${source_directory})
      # The headers are included first, at global scope. Their guards then skip them in the namespace.
      file(STRINGS ${source} lines REGEX "^#include ")
      list(APPEND includes ${lines})
      math(EXPR index "${index} + 1")
      # A function with C linkage has the same symbol in every namespace.
      string(APPEND code "#define LLVMFuzzerTestOneInput test_input_${index}\nnamespace source_${index} {\n"
        "#include \"${source}\"\n}\n#undef LLVMFuzzerTestOneInput\n")
    endforeach()
  endforeach()
  list(JOIN includes "\n" includes)
  file(WRITE ${PROJECT_BINARY_DIR}/${name}_sources/combined.cpp "${includes}\n${code}")
endfunction()

cmake_language(DEFER CALL anychess_combine_targets programs
  calls compare features levels loaded match metrics notation tune
  consumer_source four_player_game knight_game nd_moves own_variant)
cmake_language(DEFER CALL anychess_combine_targets test_programs
  fuzz_fen fuzz_moves fuzz_network fuzz_pgn fuzz_saved_game fuzz_variant_file
  mixed_targets mutation_check no_compile_error threads)
cmake_language(DEFER CALL anychess_combine_targets test_cases network_tests perft_tests unit_tests)
