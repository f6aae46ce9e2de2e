// The description of a variant for its players, as data and as text.
#pragma once

#include <anychess/detail/game/rule_sentences.hpp>
#include <anychess/game/catalogue.hpp>
#include <anychess/pictures/piece_names.hpp>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A square of a piece's move diagram.
struct MoveMark {
  static constexpr int max_distance = 3;

  /// From the piece, as its owner sees it.
  int right = 0;
  int forward = 0;
  bool moves = false;
  bool captures = false;
  /// Whether the movement continues beyond the diagram.
  bool continues = false;
};

struct PieceDescription : PieceName {
  /// As in FEN: "N" or "+P".
  std::string symbol{};
  /// The letter with which SAN writes its moves.
  char move_letter = '?';
  /// Clauses that follow its name, such as "moves and captures diagonally, one step".
  std::vector<std::string> rules{};
  /// Its unconditional moves on an empty board. It is empty unless that is a flat board of squares
  /// and those moves are straight and near.
  std::vector<MoveMark> diagram{};
};

struct VariantDescription {
  std::string title{};
  std::string board{};
  std::string players{};
  /// By kind.
  std::vector<PieceDescription> pieces{};
  /// These three are lists of sentences.
  std::vector<std::string> goals{};
  std::vector<std::string> other_rules{};
  std::vector<std::string> other_endings{};
  /// For each player, the squares that they must reach to win.
  std::array<std::vector<Square>, max_players> goal_squares{};
  bool has_pockets = false;
};

namespace detail {

inline std::vector<MoveMark> compute_move_diagram(const Grid& board, const PieceType& piece) {
  if (board.dimensions() != 2 || board.is_hexagonal()) return {};
  std::vector<MoveMark> marks;
  bool is_drawable = true;
  for (const Movement& movement : piece.moves) {
    if (movement.origin_region != everywhere || movement.first_move || movement.is_hopper() ||
        !(movement.moves || movement.captures))
      continue;
    movement.directions.for_each(board, [&](const Vector& vector) {
      const int length = std::max({std::abs(vector[0]), std::abs(vector[1]), 1});
      const int max_step_count = static_cast<int>(movement.max_step_count);
      const int step_count = std::min(max_step_count, MoveMark::max_distance / length);
      is_drawable = is_drawable && step_count > 0 && !movement.is_bent();
      for (int step = 1; step <= step_count; ++step)
        marks.push_back({step * vector[0], step * vector[1], movement.moves, movement.captures,
                         step == step_count && step < max_step_count});
    });
  }
  return is_drawable ? marks : std::vector<MoveMark>();
}

}  // namespace detail

inline VariantDescription get_description(const AnyVariant& variant) {
  const Rules& rules = variant.rules();
  const detail::VariantDescriptor& descriptor = get_descriptor(variant);
  detail::HookSummary hooks = descriptor.describe_hooks(*descriptor.info);
  VariantDescription description{.title = variant.get_title(),
                                 .board = detail::describe_board(rules.board),
                                 .players = detail::describe_players(rules),
                                 .goals = std::move(hooks.goals),
                                 .other_endings = detail::describe_end_rules(rules.end_rules),
                                 .goal_squares = std::move(hooks.goal_squares),
                                 .has_pockets = hooks.has_pockets};
  description.goals.push_back(detail::describe_no_moves(rules));

  const std::string_view san_letters = descriptor.info->san_letters;
  for (Kind kind = 0; const PieceName& name : list_piece_names(rules)) {
    const PieceType& piece = rules.pieces[kind];
    description.pieces.push_back(
        {name, piece.get_symbol(),
         san_letters.empty() || piece.move_letter != '\0' ? piece.get_move_letter()
                                                          : san_letters[kind],
         detail::describe_piece(rules, kind), detail::compute_move_diagram(rules.board, piece)});
    ++kind;
  }

  std::vector<std::string>& other_rules = description.other_rules;
  if (rules.castling.allowed()) other_rules.push_back(detail::describe_castling(rules));
  if (!rules.pseudo_royalty.pieces.empty())
    other_rules.push_back(detail::describe_pseudo_royalty(rules.pseudo_royalty));
  if (rules.walls != Walls::none)
    other_rules.emplace_back("A wall blocks like a piece, and cannot be captured.");
  other_rules.append_range(hooks.other_rules);
  other_rules.append_range(detail::describe_sequence(rules));
  return description;
}

/// `get_description` as lines of text, with the start position. A vector is files to the right and
/// ranks forward, as its owner sees them.
inline std::string describe(const AnyVariant& variant) {
  const VariantDescription description = get_description(variant);
  std::string text = variant.name() + ": " + description.title + "\n\nBoard: " + description.board +
                     "\nPlayers: " + description.players + "\nStart: " + variant.start().fen();
  if (variant.start_count() > 1) text += " (one of " + std::to_string(variant.start_count()) + ')';
  text += '\n';
  const auto append_section = [&](std::string_view title, const std::vector<std::string>& lines) {
    if (!lines.empty()) text.append("\n").append(title).append(":\n");
    for (const std::string& line : lines) text += "  " + line + '\n';
  };
  std::vector<std::string> piece_lines;
  for (const PieceDescription& piece : description.pieces) {
    piece_lines.push_back(piece.symbol + ", " + piece.name);
    for (const std::string& rule : piece.rules) piece_lines.push_back("   " + rule);
  }
  append_section("Goal", description.goals);
  append_section("Pieces, with vectors as (right, forward)", piece_lines);
  append_section("Other rules", description.other_rules);
  append_section("Other endings", description.other_endings);
  return text;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
