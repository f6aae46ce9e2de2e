anychess_find_dependencies(ANYCHESS_TESTS Git PkgConfig)
foreach(method moved_install archive subdirectory fetch_content pkg_config versions)
  anychess_add_test(package_${method} ${CMAKE_COMMAND} -DMETHOD=${method}
    -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DTEMPORARY_DIRECTORY=${CMAKE_CURRENT_BINARY_DIR}/${method} -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
endforeach()

# The same source for several processors, in one program. Nothing is inlined, so that the linker
# would merge any symbols that the copies shared.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_executable(mixed_targets mixed_targets.cpp)
  target_link_libraries(mixed_targets PRIVATE anychess_strict)
  foreach(target icelake-server x86-64-v3 x86-64)
    string(MAKE_C_IDENTIFIER count_on_${target} name)
    add_library(${name} OBJECT one_target.cpp)
    target_link_libraries(${name} PRIVATE anychess_strict)
    target_compile_options(${name} PRIVATE -O0 -march=${target})
    target_compile_definitions(${name} PRIVATE ANYCHESS_COUNT=${name})
    list(PREPEND objects $<TARGET_OBJECTS:${name}>)
  endforeach()
  # The oldest target comes first: a linker keeps the first copy of the standard library's templates.
  target_sources(mixed_targets PRIVATE ${objects})
  foreach(kernels portable avx2 avx512)
    anychess_add_test(mixed_targets_${kernels} mixed_targets ${kernels})
  endforeach()
endif()

# So that editors and clang-tidy know how to compile it.
add_library(consumer_source OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/consumer/main.cpp)
target_link_libraries(consumer_source PRIVATE anychess_strict)
