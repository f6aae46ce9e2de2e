// The display names and icons of a variant's pieces.
#pragma once

#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct PieceName {
  /// Such as "ferz" or "promoted pawn". It is "piece" and its letter if it is not known.
  std::string name;
  /// The argument of `piece_art`. A promoted form has that of its base.
  std::string icon;
};

namespace detail {

/// Equal for move sets that are equivalent, apart from their regions.
using MoveSignature = std::set<std::tuple<decltype(Vector::components), unsigned, BlockingRule,
                                          unsigned /*leg count*/, bool /*is capture*/>>;

inline MoveSignature compute_move_signature(const MoveSet& movements, Space space) {
  MoveSignature signature;
  for (const Movement& movement : movements) {
    const auto insert = [&](const Vector& vector) {
      for (const bool is_capture : {false, true})
        if (is_capture ? movement.captures : movement.moves)
          signature.emplace(vector.components, movement.max_step_count, movement.blocking_rule,
                            movement.legs.size(), is_capture);
    };
    // The number of vectors is exponential in the number of dimensions.
    if (space.dimensions <= 2) movement.directions.for_each(space, insert);
    else if (movement.directions.headings == Directions().headings)
      movement.directions.for_each_shape(space, insert);
    else insert(Vector());
  }
  return signature;
}

/// The usual name of a piece with these movements, or "".
inline std::string_view recognize_movements(const MoveSet& movements, Space space) {
  constexpr auto betza_names = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"Q", "queen"},       {"R", "rook"},          {"B", "bishop"},     {"N", "knight"},
       {"K", "commoner"},    {"fW", "pawn"},         {"F", "ferz"},       {"W", "wazir"},
       {"A", "alfil"},       {"D", "dabbaba"},       {"C", "camel"},      {"Z", "zebra"},
       {"BN", "archbishop"}, {"RN", "chancellor"},   {"QN", "amazon"},    {"KN", "centaur"},
       {"NN", "nightrider"}, {"gQ", "grasshopper"},  {"WDA", "champion"}, {"FC", "wizard"},
       {"FfW", "silver"},    {"WfF", "gold"},        {"fR", "lance"},     {"ffN", "shogi knight"},
       {"RF", "dragon"},     {"BW", "dragon horse"}, {"mRcpR", "cannon"}, {"nN", "horse"},
       {"nA", "elephant"},   {"FA", "elephant"},     {"mNcB", "knibis"},  {"mBcN", "biskni"},
       {"mNcR", "kniroo"},   {"mRcN", "rookni"}});
  const MoveSignature signature = compute_move_signature(movements, space);
  if (signature.empty()) return "";
  for (const auto& [betza_text, name] : betza_names)
    if (compute_move_signature(betza(betza_text), space) == signature) return name;
  for (const auto& [piece, name] :
       {std::pair(&king, "commoner"), std::pair(&bishop_n, "bishop"),
        std::pair(&bishop_s, "bishop"), std::pair(&queen_n, "queen"), std::pair(&queen_s, "queen")})
    if (compute_move_signature(piece->moves, space) == signature) return name;
  return "";
}

/// "" if the piece has no `name` and is not recognized.
inline std::string find_piece_name(const Rules& rules, const PieceType& piece) {
  if (!piece.name.empty()) return std::string(piece.name);
  if (piece.role == Role::pawn) return "pawn";
  const std::string name(recognize_movements(piece.moves, rules.board));
  if (piece.role == Role::royal)
    return name.empty() || name == "commoner" ? "king" : "royal " + name;
  return name == "commoner" && piece.letter == 'K' ? "king" : name;
}

/// The names of the pieces that `piece_art` has an outline for.
inline constexpr std::array<std::string_view, 6> outline_names{"king",   "queen",  "rook",
                                                               "bishop", "knight", "pawn"};

/// `name` if it has an outline, or else the first two letters of its last word, or else "".
inline std::string choose_icon(std::string_view name) {
  if (std::ranges::contains(outline_names, name)) return std::string(name);
  name.remove_prefix(name.rfind(' ') + 1);
  if (name.size() < 2 || !is_letter(name[0]) || !is_letter(name[1])) return "";
  return {to_upper(name[0]), to_lower(name[1])};
}

}  // namespace detail

/// By kind. A piece with no `PieceType::name` is named after its role or its movements.
inline std::vector<PieceName> list_piece_names(const Rules& rules) {
  std::vector<PieceName> found;
  for (const PieceType& piece : rules.pieces) {
    const std::string name = piece.is_promoted() ? "" : detail::find_piece_name(rules, piece);
    found.push_back({name, detail::choose_icon(name)});
  }
  std::vector<PieceName> names;
  for (Kind kind = 0; kind < rules.pieces.size(); ++kind) {
    const PieceType& piece = rules.pieces[kind];
    const PieceName& base = found[rules.get_base_kind(kind)];
    const std::string letter{piece.get_fen_letter()};
    const bool is_ambiguous = std::ranges::any_of(found, [&](const PieceName& other) {
      return other.icon == base.icon && other.name != base.name;
    });
    names.push_back({!piece.name.empty() ? std::string(piece.name)
                                         : (piece.is_promoted() ? "promoted " : "") +
                                               (base.name.empty() ? "piece " + letter : base.name),
                     base.icon.empty() || is_ambiguous ? letter : base.icon});
  }
  return names;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
