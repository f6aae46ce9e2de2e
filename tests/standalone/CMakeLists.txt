# Tests with no framework or other library, for cross compilers and for TSan.
foreach(type ${anychess_variant_types})
  add_executable(standalone_${type} variant.cpp)
  target_link_libraries(standalone_${type} PRIVATE anychess_strict)
  target_compile_definitions(standalone_${type} PRIVATE
    ANYCHESS_VARIANT=${type} ANYCHESS_VARIANT_HEADER="anychess/variants/${anychess_header_of_${type}}")
  target_compile_options(standalone_${type} PRIVATE -fno-exceptions -fno-rtti)
  add_test(NAME standalone_${type} COMMAND standalone_${type} ${PROJECT_SOURCE_DIR}/tests/data/perft)
  set_tests_properties(standalone_${type} PROPERTIES TIMEOUT 900)
endforeach()

# WebAssembly has threads only on request.
if(NOT EMSCRIPTEN)
  add_executable(threads threads.cpp)
  target_link_libraries(threads PRIVATE anychess_strict)
  add_test(NAME threads COMMAND threads)
  set_tests_properties(threads PROPERTIES TIMEOUT 900)
endif()
