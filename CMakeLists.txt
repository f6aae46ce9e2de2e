cmake_minimum_required(VERSION 3.21)
project(anychess VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Chess rules for any board")

option(ANYCHESS_EXAMPLES "Build the example programs" ${PROJECT_IS_TOP_LEVEL})
option(ANYCHESS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ANYCHESS_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ANYCHESS_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_library(anychess INTERFACE)
add_library(anychess::anychess ALIAS anychess)
target_compile_features(anychess INTERFACE cxx_std_20)
target_link_libraries(anychess INTERFACE Threads::Threads)
target_include_directories(anychess INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(ANYCHESS_INSTALL)
  include(cmake/install.cmake)
endif()

if(ANYCHESS_EXAMPLES OR ANYCHESS_TESTS OR ANYCHESS_BENCHMARKS)
  include(cmake/programs.cmake)
  include(cmake/shipped.cmake)
endif()
if(ANYCHESS_EXAMPLES)
  add_subdirectory(examples)
endif()
if(ANYCHESS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ANYCHESS_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
