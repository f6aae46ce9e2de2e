// anychess check
#include "../variant_files.hpp"
#include "commands.hpp"

namespace {

std::string summarize_coverage(const anychess::testing::Coverage& coverage) {
  const std::vector<std::string> uncovered = coverage.list_uncovered();
  std::string text = std::to_string(coverage.rules.size() - uncovered.size()) + " of " +
                     std::to_string(coverage.rules.size()) + " rules occurred";
  for (std::size_t index = 0; index < uncovered.size(); ++index)
    text.append(index == 0 ? "; never: " : "; ").append(uncovered[index]);
  return text;
}

/// Prints the variant's line. Returns whether it loads and the laws hold.
bool check_variant(const anychess::VariantFile& file, const std::string& name,
                   const cli::CheckArguments& arguments) {
  const BuiltinVariants& builtin = get_builtin_variants();
  const auto variant = load_variant(file, name, builtin.loader);
  const auto report =
      variant ? builtin.law_checker.check(*variant, arguments.laws) : variant.error();
  std::cout << name << ": ";
  if (!report) {
    std::cout << "error: " << report.error().message << '\n';
  } else if (const auto& violation = report->violation) {
    std::cout << "error: broken law: " << to_string(violation->law) << ". " << violation->detail
              << " FEN: " << report->fen << "; moves: " << report->moves << '\n';
  } else {
    std::cout << "ok: the laws hold in " << report->positions << " positions; "
              << summarize_coverage(report->coverage) << '\n';
    if (arguments.prints_counts) std::cout << report->coverage;
  }
  std::cout.flush();
  return report && *report;
}

}  // namespace

int cli::run_check(const CheckArguments& arguments, std::vector<std::string> parent_paths) {
  parent_paths.push_back(arguments.path);
  const anychess::VariantFile file = read_variant_files(parent_paths).back();
  for (const std::string& message : list_errors(file, false)) std::cerr << message << '\n';
  const auto& names = arguments.variants.empty() ? file.get_names() : arguments.variants;
  bool is_valid = !names.empty() && file.get_errors().empty();
  for (const std::string& name : names) is_valid &= check_variant(file, name, arguments);
  return is_valid ? 0 : exit_rejected;
}
