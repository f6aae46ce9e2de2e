# A separate project that gets anychess in one of three ways.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(ANYCHESS_SOURCE_DIRECTORY)
  add_subdirectory(${ANYCHESS_SOURCE_DIRECTORY} anychess)
elseif(ANYCHESS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(anychess GIT_REPOSITORY ${ANYCHESS_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(anychess)
else()
  find_package(anychess 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE anychess::anychess)
