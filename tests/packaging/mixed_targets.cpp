// Runs the copy of one_target.cpp whose least kernel set is named by the first argument.
#include <cstdint>
#include <iostream>
#include <string_view>

std::uint64_t count_on_x86_64(std::string_view& kernels);
std::uint64_t count_on_x86_64_v3(std::string_view& kernels);
std::uint64_t count_on_icelake_server(std::string_view& kernels);

int main(int argc, char** argv) {
  constexpr int skip_exit_code = 77;
  // From tests/data/perft/knight.epd.
  constexpr std::uint64_t expected_node_count = 51430;

  const std::string_view expected_kernels = argc > 1 ? argv[1] : "portable";
  if ((expected_kernels == "avx2" && !__builtin_cpu_supports("avx2")) ||
      (expected_kernels == "avx512" && !__builtin_cpu_supports("avx512vbmi2"))) {
    std::cout << "Skipped: this CPU cannot run the " << expected_kernels << " kernels.\n";
    return skip_exit_code;
  }
  const auto count_nodes = expected_kernels == "avx512" ? count_on_icelake_server
                           : expected_kernels == "avx2" ? count_on_x86_64_v3
                                                        : count_on_x86_64;
  std::string_view kernels;
  const std::uint64_t node_count = count_nodes(kernels);
  std::cout << kernels << ": " << node_count << '\n';
  return node_count == expected_node_count && kernels == expected_kernels ? 0 : 1;
}
