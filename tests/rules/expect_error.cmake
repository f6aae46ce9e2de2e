# Compiles one case of compile_errors.cpp, and expects one error that matches PATTERN.
execute_process(
  COMMAND ${COMPILER} -std=c++23 -fsyntax-only -I${INCLUDE} -D${CASE} ${CMAKE_CURRENT_LIST_DIR}/compile_errors.cpp
  ERROR_VARIABLE output)
# A private handler also has the compiler's own error.
string(REGEX REPLACE "error: [^\n]* is (a )?private[^\n]*" "" output "${output}")
string(REGEX MATCHALL "error: " errors "${output}")
list(LENGTH errors count)
if(NOT count EQUAL 1 OR NOT output MATCHES "error: [^\n]*${PATTERN}")
  message(FATAL_ERROR "Expected one error matching '${PATTERN}', but there were ${count}:\n${output}")
endif()
