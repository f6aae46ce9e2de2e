// Checks some variants' perft counts and laws. The argument is the directory of the EPD files.
#include <anychess/testing/check_laws.hpp>
#include <anychess/testing/check_perft.hpp>
#include <anychess/variants/all.hpp>

#include <fstream>
#include <iostream>
#include <string>

namespace {

using namespace anychess;

template <class V>
bool check_variant(const std::string& directory) {
  std::ifstream file(directory + "/" + std::string(V::name) + ".epd");
  const auto counts = testing::check_perft<V>(file, {.max_count = 100'000});
  const bool is_large = V::square_count > 256;
  const auto laws =
      testing::check_laws<V>({.games = is_large ? 2U : 6U, .plies = is_large ? 4U : 20U});
  std::cout << V::name << ": " << counts << '\n' << laws << '\n';
  // No other implementation provides counts for these two.
  return laws && (counts || V::name == "cylinder" || V::name == "four-ffa");
}

template <class... Variants>
int count_failures(const std::string& directory) {
  return ((check_variant<Variants>(directory) ? 0 : 1) + ...);
}

}  // namespace

int main(int /*argc*/, char** argv) { return count_failures<ANYCHESS_VARIANTS>(argv[1]); }
