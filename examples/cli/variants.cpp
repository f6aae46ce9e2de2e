// anychess variants and anychess describe
#include <anychess/game/describe.hpp>

#include <iomanip>

#include "commands.hpp"

anychess::AnyVariant cli::find_variant(const anychess::Catalogue& catalogue,
                                       const std::string& name) {
  auto variant = catalogue.find(name);
  if (variant) return *std::move(variant);
  // The offset of an error in a definition is its line.
  if (variant.error().cause == anychess::Cause::variant && variant.error().offset == 0)
    throw UsageError("unknown variant '" + name + "'; 'anychess variants' lists them");
  throw std::runtime_error(std::string(variant.error().message));
}

int cli::run_variants(const anychess::Catalogue& catalogue) {
  catalogue.for_each_variant([](const std::string& name, const auto& variant) {
    if (!variant) {
      std::cerr << name << ": " << variant.error().message << '\n';
      return;
    }
    const anychess::Rules& rules = variant->rules();
    std::cout << std::left << std::setw(14) << name << ' ' << std::setw(8)
              << format_board_size(rules.board) << ' ' << rules.players.size() << " players  ";
    for (const anychess::PieceType& piece : rules.pieces) std::cout << piece.get_symbol();
    std::cout << '\n';
  });
  return 0;
}

int cli::run_describe(const DescribeArguments& arguments, const anychess::Catalogue& catalogue) {
  std::cout << describe(find_variant(catalogue, arguments.variant));
  return 0;
}
