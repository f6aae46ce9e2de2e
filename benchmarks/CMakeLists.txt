anychess_find_dependencies(ANYCHESS_BENCHMARKS benchmark CLI11 nlohmann_json)

add_executable(match match.cpp)
target_link_libraries(match PRIVATE anychess_builtin_variants CLI11::CLI11)

add_executable(levels levels.cpp)
target_link_libraries(levels PRIVATE anychess_builtin_variants)
target_compile_definitions(levels PRIVATE ANYCHESS_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")

add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE anychess_builtin_variants)
target_compile_definitions(compare PRIVATE ANYCHESS_KNIGHT_INI="${CMAKE_CURRENT_SOURCE_DIR}/knight.ini")

add_executable(loaded loaded.cpp)
target_link_libraries(loaded PRIVATE anychess_builtin_variants)
target_compile_definitions(loaded PRIVATE ANYCHESS_KNIGHT_INI="${CMAKE_CURRENT_SOURCE_DIR}/knight.ini"
  ANYCHESS_COMPILED_VARIANTS_INI="${PROJECT_SOURCE_DIR}/tests/data/compiled_variants.ini")

# Built only on request: these compile their variants again, fully optimised.
add_executable(calls EXCLUDE_FROM_ALL calls_flat.cpp calls_geometry.cpp calls_large.cpp)
target_link_libraries(calls PRIVATE anychess_strict benchmark::benchmark_main)

add_executable(notation EXCLUDE_FROM_ALL notation.cpp)
target_link_libraries(notation PRIVATE anychess_strict benchmark::benchmark)

add_executable(tune EXCLUDE_FROM_ALL tune.cpp)
target_link_libraries(tune PRIVATE anychess_strict CLI11::CLI11)

add_executable(metrics EXCLUDE_FROM_ALL metrics.cpp)
target_link_libraries(metrics PRIVATE anychess_strict benchmark::benchmark_main)

add_executable(features EXCLUDE_FROM_ALL features.cpp)
target_link_libraries(features PRIVATE anychess_builtin_variants benchmark::benchmark nlohmann_json::nlohmann_json)
