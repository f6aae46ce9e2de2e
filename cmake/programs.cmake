# Settings for this project's own programs. They do not propagate to a project that uses anychess.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(ANYCHESS_CCACHE ccache)
if(ANYCHESS_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache needs the sloppiness to cache a file that uses a precompiled header. Relative paths let
  # checkouts share the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${ANYCHESS_CCACHE})
  set(CMAKE_UNITY_BUILD_RELOCATABLE ON)
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

add_library(anychess_strict INTERFACE)
target_link_libraries(anychess_strict INTERFACE anychess::anychess)
target_compile_options(anychess_strict INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-psabi
  # Catch2 and Google Benchmark expand __COUNTER__.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)

# Finds the packages that the part enabled by `option` requires. A missing one is a fatal error.
macro(anychess_find_dependencies option)
  foreach(package ${ARGN})
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
      message(FATAL_ERROR "${option} requires the package ${package}. Install it, or pass -D${option}=OFF.")
    endif()
  endforeach()
endmacro()
