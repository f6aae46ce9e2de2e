anychess_find_dependencies(ANYCHESS_WEB CLI11 nlohmann_json PkgConfig)
pkg_check_modules(web_libraries QUIET IMPORTED_TARGET
  cjose cpp-httplib icu-i18n icu-uc libcurl>=7.85 libsodium sqlite3>=3.38)
if(NOT web_libraries_FOUND)
  message(FATAL_ERROR
    "ANYCHESS_WEB requires cjose, cpp-httplib, ICU, libcurl 7.85, libsodium and SQLite 3.38. "
    "Install them, or pass -DANYCHESS_WEB=OFF.")
endif()

# Embeds the page in the executable, so that it does not depend on the working directory.
file(GLOB files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(entries "")
foreach(file ${files})
  cmake_path(GET file FILENAME name)
  string(REGEX REPLACE ".*\\." "" type ${name})
  string(REPLACE js javascript type ${type})
  string(REPLACE index.html "" name ${name})
  file(READ ${file} text)
  string(APPEND entries "  {\"/${name}\", \"text/${type}; charset=utf-8\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page.hpp @ONLY CONTENT [[
#pragma once
struct PageFile { const char* path; const char* type; const char* text; };
inline constexpr PageFile page_files[]{
@entries@};
]])

add_executable(anychess-web main.cpp)
target_include_directories(anychess-web PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(anychess-web PRIVATE
  anychess_builtin_variants CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::web_libraries)
