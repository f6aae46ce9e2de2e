include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/anychess-check-compiler.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/anychess-targets.cmake")
