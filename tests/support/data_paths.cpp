#include "support/data_paths.hpp"

std::string get_data_path(const std::string& path) { return ANYCHESS_TEST_DATA "/" + path; }

std::string get_external_data_path(const std::string& path) {
  return ANYCHESS_EXTERNAL_DATA "/" + path;
}
