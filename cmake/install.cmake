# Installs the headers, and the files that find_package and pkg-config read. The result is relocatable.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/anychess)
write_basic_package_version_file(anychess-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/anychess.pc.in anychess.pc @ONLY)

install(TARGETS anychess EXPORT anychess-targets FILE_SET HEADERS)
install(EXPORT anychess-targets NAMESPACE anychess:: DESTINATION ${package_dir})
install(FILES cmake/anychess-config.cmake cmake/anychess-check-compiler.cmake
  ${PROJECT_BINARY_DIR}/anychess-config-version.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/anychess.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  # Nothing that is installed has to be built.
  set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME anychess-${PROJECT_VERSION})
  set(CPACK_SOURCE_IGNORE_FILES /\\\\.git/ /build/ /node_modules/ /anychess\\\\.db)
  include(CPack)
endif()
