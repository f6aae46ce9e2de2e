# With no case selected, compile_errors.cpp defines a valid variant.
add_library(no_compile_error OBJECT compile_errors.cpp)
target_link_libraries(no_compile_error PRIVATE anychess_strict)
target_compile_options(no_compile_error PRIVATE -O0)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS compile_errors.cpp)
file(STRINGS compile_errors.cpp cases REGEX "defined.*// says ")
foreach(line ${cases})
  string(REGEX MATCH "defined\\(([A-Z_]+)\\) +// says (.*)" match "${line}")
  string(TOLOWER ${CMAKE_MATCH_1} name)
  anychess_add_test(compile_error_${name} ${CMAKE_COMMAND}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
    -DCASE=${CMAKE_MATCH_1} "-DPATTERN=${CMAKE_MATCH_2}" -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake)
endforeach()
