// The fast paths of the FEN and SAN readers agree with the general readers.
#include <anychess/core/random.hpp>
#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/kernel_sets.hpp"

using namespace anychess;

namespace {

/// Visits the positions of seeded random games, of each variant that is small enough for a fast
/// path.
template <class Visit>
void for_each_small_game(unsigned ply_interval, Visit visit) {
  Random random(1);
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    if (variant.rules().board.size() > 128 || variant.rules().board.dimensions() != 2) continue;
    AnyGame game = require_value(variant.random_start(1));
    for (unsigned ply = 0; ply < 120 && !game.outcome().over(); ++ply) {
      if (ply % ply_interval == 0) visit(variant, game);
      require_value(game.play(random.choose_order_independent(game.legal_moves())));
    }
  }
}

/// The position and its key, or the cause of the error.
std::string summarize_fen(const AnyVariant& variant, const std::string& text) {
  const auto game = variant.from_fen(text);
  return game ? game->fen() + ' ' + std::to_string(game->key()) : get_error_code(game);
}

/// Replaces, inserts or deletes a character, or truncates the text.
std::string mutate_fen(std::string text, Random& random) {
  const std::size_t index = random.next_below(text.size());
  const char character = random.choose_element(std::string_view("KkPpqQZ@0123789//- wb\xe9"));
  switch (random.next_below(4)) {
    case 0: return text.replace(index, 1, 1, character);
    case 1: return text.insert(index, 1, character);
    case 2: return text.erase(index, 1);
    default: return text.erase(index);
  }
}

}  // namespace

TEST_CASE("The fast FEN readers agree with the general one") {
  for (const KernelSet kernels : list_kernel_sets()) {
    const KernelSetGuard guard(kernels);
    Random random(2);
    unsigned valid_count = 0;
    for_each_small_game(5, [&](const AnyVariant& variant, const AnyGame& game) {
      for (unsigned index = 0; index < 12; ++index) {
        const std::string text = index == 0 ? game.fen() : mutate_fen(game.fen(), random);
        // Only the general reader accepts a tab.
        std::string tabbed = text;
        if (const std::size_t space = text.find(' '); space != std::string::npos)
          tabbed[space] = '\t';
        if (summarize_fen(variant, text) != summarize_fen(variant, tabbed))
          FAIL(to_string(kernels) << ' ' << variant.name() << ' ' << text);
        valid_count += variant.from_fen(text) ? 1U : 0U;
      }
    });
    CHECK(valid_count > 100);
  }
}

TEST_CASE("The fast SAN reader agrees with the generator on every piece and destination",
          "[long]") {
  unsigned legal_count = 0;
  for_each_small_game(7, [&](const AnyVariant& variant, const AnyGame& game) {
    const Rules& rules = variant.rules();
    for (Square to = 0; to < rules.board.size(); ++to) {
      if (!rules.board.contains(to)) continue;
      const std::string square = square_name(rules.board, to);
      StringList prefixes{"", std::string(1, static_cast<char>(square[0] + 1)) + 'x'};
      for (const PieceType& piece : rules.pieces) prefixes.emplace_back(1, piece.letter);
      for (const std::string& prefix : prefixes) {
        // Only the general reader accepts a trailing space.
        const Result<Move> move = game.read_san(prefix + square);
        if (move.value_or(Move{}) != game.read_san(prefix + square + ' ').value_or(Move{}))
          FAIL(variant.name() << ' ' << game.fen() << ' ' << prefix << square);
        legal_count += move ? 1U : 0U;
      }
    }
  });
  CHECK(legal_count > 100);
}
