anychess_find_dependencies(ANYCHESS_EXAMPLES CLI11 nlohmann_json)

add_executable(anychess_cli
  balance.cpp check.cpp cluster.cpp main.cpp metrics.cpp networks.cpp perft.cpp play.cpp replay.cpp route.cpp
  show.cpp train.cpp uci.cpp variants.cpp)
set_target_properties(anychess_cli PROPERTIES OUTPUT_NAME anychess UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(anychess_cli PRIVATE anychess_builtin_variants CLI11::CLI11 nlohmann_json::nlohmann_json)
install(TARGETS anychess_cli RUNTIME COMPONENT program EXCLUDE_FROM_ALL)

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Only MPI's C interface is used")
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  target_link_libraries(anychess_cli PRIVATE MPI::MPI_CXX)
  target_compile_definitions(anychess_cli PRIVATE ANYCHESS_MPI)
  set_target_properties(anychess_cli PROPERTIES MPI_LAUNCHER ${MPIEXEC_EXECUTABLE})
else()
  message(STATUS "anychess: balance and train will run on one machine only, because MPI was not found")
endif()
