anychess_find_dependencies(ANYCHESS_TESTS Catch2 rapidcheck nlohmann_json)
include(Catch)
# RapidCheck uses std::aligned_storage, and Clang reports that in each instantiation.
target_compile_options(rapidcheck INTERFACE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

set(ANYCHESS_EXTERNAL_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "The directory of third-party games and positions. Their tests are skipped if it is absent")

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support INTERFACE anychess_strict rapidcheck)
if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(test_support INTERFACE Catch2::Catch2WithMain)
else()
  add_library(catch_main STATIC support/main.cpp)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  target_compile_options(catch_main PRIVATE -O0)
  target_link_libraries(test_support INTERFACE catch_main)
endif()

# Tests that call anychess_builtin_variants run the code as the preset optimises it. Their own template
# instantiations use -Og, which compiles several times faster.
target_compile_definitions(test_support INTERFACE ANYCHESS_NO_FORCED_INLINE)
target_compile_options(test_support INTERFACE $<$<NOT:$<CONFIG:Debug>>:-Og> -UNDEBUG)

set(test_properties TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT "RC_PARAMS=seed=1 max_success=40")

function(anychess_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES ${test_properties})
endfunction()

# Registers each Catch2 case of `target` that matches `spec` as a test with the label `label`.
function(anychess_add_test_cases label target spec)
  # Catch2's exit code is the number of failed assertions, so no code may mean a skip.
  list(REMOVE_ITEM test_properties SKIP_RETURN_CODE 77)
  catch_discover_tests(${target} TEST_SPEC "${spec}" TEST_PREFIX "${label}: "
    PROPERTIES LABELS ${label} ${test_properties})
endfunction()

function(anychess_add_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES LABELS ${name} SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

add_library(test_data_paths STATIC support/data_paths.cpp)
target_link_libraries(test_data_paths PRIVATE test_support)
target_compile_definitions(test_data_paths PRIVATE
  ANYCHESS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" ANYCHESS_EXTERNAL_DATA="${ANYCHESS_EXTERNAL_DATA}")

add_library(test_data STATIC support/data.cpp)
target_link_libraries(test_data
  PUBLIC test_support test_data_paths anychess_builtin_variants PRIVATE nlohmann_json::nlohmann_json)

# The tests that .ci/matrix runs with each compiler and instruction set.
add_executable(perft_tests
  attacks/kernels_test.cpp
  board/board_test.cpp
  position/elimination_test.cpp
  position/perft_test.cpp)
target_link_libraries(perft_tests PRIVATE test_data)
anychess_add_test_cases(perft perft_tests "*")

# The kernels that require an AVX-512 target are always compiled, and run only on a CPU that has it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  include(CheckSourceRuns)
  check_source_runs(CXX "int main() { return !__builtin_cpu_supports(\"avx512vbmi2\"); }" ANYCHESS_CPU_HAS_AVX512)
  add_library(avx512_kernel_objects OBJECT attacks/kernels_test.cpp)
  target_link_libraries(avx512_kernel_objects PRIVATE test_support)
  target_compile_options(avx512_kernel_objects PRIVATE -march=icelake-server)
  if(ANYCHESS_CPU_HAS_AVX512)
    add_executable(avx512_kernel_tests)
    target_link_libraries(avx512_kernel_tests PRIVATE avx512_kernel_objects test_support)
    anychess_add_test_cases(avx512 avx512_kernel_tests "*")
  else()
    anychess_add_skipped_test(avx512 "this CPU lacks AVX-512 VBMI2, so those kernels were only compiled")
  endif()
endif()

add_executable(unit_tests
  analysis/formulas_test.cpp
  analysis/metrics_test.cpp
  analysis/routes_test.cpp
  balance/balance_test.cpp
  core/core_test.cpp
  dynamic/combinations_test.cpp
  dynamic/dynamic_test.cpp
  dynamic/modules_test.cpp
  engine/engine_test.cpp
  engine/failures_test.cpp
  engine/strength_test.cpp
  engine/uci_server_test.cpp
  evaluation/evaluation_test.cpp
  game/clock_test.cpp
  game/end_rules_test.cpp
  game/game_test.cpp
  game/pockets_test.cpp
  ini/builtin_test.cpp
  ini/compiled_forms_test.cpp
  ini/corpus_test.cpp
  ini/reader_test.cpp
  notation/epd_test.cpp
  notation/fast_paths_test.cpp
  notation/fen_test.cpp
  notation/san_test.cpp
  notation/uci_test.cpp
  notation/usi_test.cpp
  notation/xiangqi_test.cpp
  pictures/pictures_test.cpp
  pieces/pieces_test.cpp
  position/counting_test.cpp
  position/position_test.cpp
  records/free_for_all_test.cpp
  records/pgn_test.cpp
  records/pgn_dialects_test.cpp
  records/pgn_threads_test.cpp
  records/pgn4_test.cpp
  records/saved_game_test.cpp
  rules/validation_test.cpp
  search/search_test.cpp
  testing/rapidcheck_test.cpp
  variants/castling_test.cpp
  variants/geometry_test.cpp
  variants/results_test.cpp
  variants/starts_test.cpp
  game/description_test.cpp)
target_link_libraries(unit_tests PRIVATE test_data nlohmann_json::nlohmann_json)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON)
anychess_add_test_cases(unit unit_tests "~[external]~[external_ini]~[long]")
anychess_add_test_cases(long unit_tests "[long]")
if(EXISTS ${ANYCHESS_EXTERNAL_DATA})
  anychess_add_test_cases(external_data unit_tests "[external]")
  anychess_add_test_cases(external_ini unit_tests "[external_ini]")
else()
  anychess_add_skipped_test(external_data "${ANYCHESS_EXTERNAL_DATA} is absent")
endif()

add_executable(law_tests
  position/hooks_test.cpp
  testing/broken_variants_test.cpp
  testing/coverage_test.cpp
  variants/asian_laws_test.cpp
  variants/fairy_laws_test.cpp
  variants/flat_laws_test.cpp
  variants/geometry_laws_test.cpp
  variants/hook_laws_test.cpp
  variants/custom_boards_test.cpp
  variants/custom_pieces_test.cpp
  variants/large_laws_test.cpp)
target_link_libraries(law_tests PRIVATE test_support test_data_paths)
# Each file compiles several variants, so the batches are smaller than those of other targets.
set_target_properties(law_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 4)
anychess_add_test_cases(laws law_tests "*")

add_executable(network_tests evaluation/network_test.cpp training/shipped_networks_test.cpp training/training_test.cpp)
target_link_libraries(network_tests PRIVATE test_data)
anychess_add_test_cases(network network_tests "*")

add_executable(allocation_tests position/allocation_test.cpp)
target_link_libraries(allocation_tests PRIVATE test_support)
anychess_add_test_cases(allocation allocation_tests "*")

# This one has no vector instructions, as on other processors.
add_executable(node_count_tests engine/node_count_test.cpp)
target_link_libraries(node_count_tests PRIVATE test_support)
target_compile_definitions(node_count_tests PRIVATE ANYCHESS_PORTABLE)
anychess_add_test_cases(node_count node_count_tests "*")

if(NOT ANYCHESS_ONLY_VARIANTS)
  list(JOIN anychess_variant_types ", " types)
  file(CONFIGURE OUTPUT builtin_variant_list.cpp CONTENT [[
#include <anychess/variants/all.hpp>
using namespace anychess;
static_assert(std::same_as<detail::BuiltinVariants, std::tuple<@types@>>,
              "variants/all.hpp and cmake/builtin_variants.cmake must list the same variants.");
]])
  anychess_add_test(builtin_variant_list ${CMAKE_CXX_COMPILER} -std=c++23 -fsyntax-only
    -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR}/builtin_variant_list.cpp)
endif()

add_subdirectory(docs)
add_subdirectory(fuzz)
add_subdirectory(packaging)
add_subdirectory(programs)
add_subdirectory(rules)

# tests/mutation/run.py builds its own copies of this, outside CI.
add_library(mutation_check OBJECT EXCLUDE_FROM_ALL mutation/check_variant.cpp)
target_link_libraries(mutation_check PRIVATE test_support)
target_compile_definitions(mutation_check PRIVATE ANYCHESS_VARIANT=FirstMoves)
