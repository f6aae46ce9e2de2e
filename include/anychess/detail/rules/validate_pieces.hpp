// Validates a variant's pieces. An empty message means that they are valid.
#pragma once

#include <anychess/detail/rules/piece_geometry.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/detail/utility/message.hpp>
#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <array>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

constexpr Message get_piece_letters(const Rules& rules) {
  Message letters;
  for (const PieceType& piece : rules.pieces) letters.append(piece.letter);
  return letters;
}

/// `member` is the name of the parameter that holds `letters`.
constexpr Message validate_piece_letters(const Rules& rules, std::string_view member,
                                         std::string_view letters) {
  for (const char letter : letters)
    if (rules.kind_of(letter) == no_kind)
      return make_message(member, " has '", letter, "', which is not one of the pieces ",
                          get_piece_letters(rules));
  return {};
}

/// The message is a suffix to the region's name.
constexpr Message validate_region(const Rules& rules, const Region& region) {
  if (region.has_overflowed()) return make_message(" has more than 16 ranges");
  for (const Region::AxisRange& range : region.get_ranges()) {
    const auto is_invalid = [&](const PlayerDefinition& player_definition) {
      return range.is_invalid(rules.board.get_relative_extents(player_definition.facing));
    };
    if (!std::ranges::all_of(rules.players, is_invalid)) continue;
    constexpr std::array<std::string_view, 3> names{"files(", "ranks(", "levels("};
    return make_message(
        " has ",
        range.axis < names.size() ? make_message(names[range.axis])
                                  : make_message("Region(", unsigned{range.axis}, ", "),
        range.first, ", ", range.last, "), which is empty on this board or uses the number 0");
  }
  const auto contains = [&](Square square, Player player) {
    return rules.is_in_region(square, region, player);
  };
  return has_square(rules, contains) ? Message() : make_message(" has no square of the board");
}

/// Whether some vector of `movement` fits within the extents of the board.
constexpr bool fits_board(const Rules& rules, const Movement& movement) {
  const unsigned step_count = movement.is_hopper() ? 2 : 1;
  bool fits = false;
  if (!movement.directions.is_symmetric(rules.board)) {
    movement.directions.for_each(rules.board, [&](const Vector& relative) {
      for (const PlayerDefinition& player_definition : rules.players)
        fits = fits || rules.board.get_max_step_count(
                           rotate_vector(relative, player_definition.facing)) >= step_count;
    });
    return fits;
  }
  // Matches the components to the axes, both in descending order.
  Vector extents = rules.board.extents();
  for (unsigned axis = 0; axis < max_axes; ++axis)
    if (rules.board.wraps(axis)) extents[axis] = max_squares;
  std::sort(extents.components.rbegin(), extents.components.rend());
  movement.directions.for_each_shape(rules.board, [&](const Vector& shape) {
    bool is_inside = true;
    for (unsigned axis = 0; axis < max_axes; ++axis)
      is_inside = is_inside && shape[axis] * static_cast<int>(step_count) < extents[axis];
    fits = fits || is_inside;
  });
  return fits;
}

/// Whether `movement` connects a square that `piece` can occupy to one that it can move to.
constexpr bool fits_regions(const Rules& rules, const PieceType& piece, const Movement& movement) {
  if (movement.origin_region == everywhere && movement.destination_region == everywhere &&
      piece.zone == everywhere && !movement.is_bent())
    return true;
  const Region& zone = movement.moves || movement.captures ? piece.zone : everywhere;
  return has_square(rules, [&](Square from, Player owner) {
    if (!rules.is_in_region(from, movement.origin_region, owner) ||
        !can_stand_on(rules, piece, from, owner))
      return false;
    return has_destination(rules, movement, from, owner, [&](Square to) {
      return rules.is_in_region(to, movement.destination_region, owner) &&
             rules.is_in_region(to, zone, owner);
    });
  });
}

constexpr bool is_straight_double_step(const Rules& rules, const Movement& movement) {
  bool is_straight = movement.max_step_count == 1 && movement.blocking_rule == BlockingRule::lame &&
                     !movement.captures;
  movement.directions.for_each_shape(rules.board, [&](const Vector& shape) {
    for (const int gap : shape.components)
      is_straight = is_straight && (gap == 0 || gap == shape[0]);
    is_straight = is_straight && (shape[0] == 2 || (shape[0] == 3 && !rules.board.wraps()));
  });
  return is_straight;
}

/// Whether the movement applies only to boards with more axes, as a queen's diagonals do on a line.
constexpr bool needs_more_axes(const Rules& rules, const Movement& movement) {
  const Directions& directions = movement.directions;
  return directions.form == Directions::Form::axes && directions.min_axis_count != all_axes &&
         directions.min_axis_count > directions.count_axes(rules.board) &&
         directions.min_axis_count <= directions.max_axis_count;
}

/// The limit on `estimate_path_steps`.
inline constexpr double max_path_step_count = 100'000;

/// The message is a suffix to the movement's name.
constexpr Message validate_geometry(const Rules& rules, const Movement& movement) {
  if (movement.legs.has_overflowed()) return make_message(" has more than three legs");
  if (movement.has_invalid_leg)
    return make_message(": then() needs a plain leap or ride; apply other builders to the result");
  if (movement.is_bent() && movement.blocking_rule != BlockingRule::normal)
    return make_message(" has several legs, and so cannot be lame or hop");
  if (movement.is_bent() && estimate_path_steps(rules.board, movement) > max_path_step_count)
    return make_message(" has legs that combine in more than 100,000 ways");
  const auto has_invalid_axes = [&](const Directions& directions) {
    return directions.axis_mask != ~0U &&
           (rules.board.is_hexagonal() || directions.axis_mask >> rules.board.dimensions() != 0);
  };
  if (has_invalid_axes(movement.directions) ||
      std::ranges::any_of(movement.legs, has_invalid_axes, &Leg::directions))
    return make_message(": along() needs zero-based axes of a board that is not hexagonal");
  bool is_oblique = false;
  if (rules.board.is_hexagonal() && movement.blocking_rule == BlockingRule::lame)
    movement.directions.for_each_shape(
        rules.board, [&](const Vector& shape) { is_oblique = is_oblique || shape[1] != 0; });
  return is_oblique ? make_message(" is lame, which on hexagons only an orthogonal one can be")
                    : Message();
}

/// The message is a suffix to the movement's name.
constexpr Message validate_movement(const Rules& rules, const PieceType& piece,
                                    const Movement& movement) {
  if (movement.has_conflicting_blocking_rules)
    return make_message(" has two of lame(), hop() and hop_just_over()");
  if (const Message error = validate_geometry(rules, movement); !error.empty()) return error;
  if (!movement.moves && !movement.captures && !movement.checks)
    return make_message(" has move_only() together with capture_only() or check_only()");
  if (movement.max_step_count == 0) return make_message(" has range(0)");
  if (movement.is_hopper() && movement.max_step_count < 2)
    return make_message(" is a leap that hops, but only a ride can pass over a hurdle");
  if (movement.allows_en_passant && piece.role != Role::pawn)
    return make_message(" is a double step, which needs Role::pawn");
  if (movement.allows_en_passant && !is_straight_double_step(rules, movement))
    return make_message(
        " is a double step, which must be a straight leap of two squares, or of three on a board "
        "that does not wrap");
  if (movement.avoids_peers && piece.role == Role::royal)
    return make_message(" avoids peers, which a royal piece cannot do");
  if (const Message error = validate_region(rules, movement.origin_region); !error.empty())
    return make_message(": its from() region", error);
  if (const Message error = validate_region(rules, movement.destination_region); !error.empty())
    return make_message(": its to() region", error);
  if ((movement.destination_region & piece.zone).has_overflowed())
    return make_message(": its to() region and the zone have more than 16 ranges together");
  if (needs_more_axes(rules, movement)) return {};
  if (!fits_board(rules, movement)) return make_message(" has no vector that fits on this board");
  if (!fits_regions(rules, piece, movement))
    return make_message(
        " can never be made from a square on which the piece can stand",
        piece.is_zone_implied ? "; to allow a pawn on rank 1, add confined_to(everywhere)" : "");
  return {};
}

/// The message is a suffix to the piece's name, as in the functions below.
constexpr Message validate_movements(const Rules& rules, const PieceType& piece) {
  const MoveSet& moves = piece.moves;
  if (moves.has_betza_error)
    return make_message(" has the Betza term ", moves.betza_term, ", but ", moves.betza_error);
  if (moves.has_overflowed()) return make_message(" has more than 16 movements");
  bool can_move = false;
  for (unsigned index = 0; index < moves.size(); ++index) {
    const Movement& movement = moves[index];
    if (const Message error = validate_movement(rules, piece, movement); !error.empty())
      return make_message(", movement ", index + 1, error);
    if (moves.en_passant_mask != 0 && movement.captures &&
        (moves.en_passant_mask >> index & 1) == 0)
      return make_message(", movement ", index + 1,
                          " captures without the Betza modifier e, but another has it");
    can_move =
        can_move || ((movement.moves || movement.captures) && !needs_more_axes(rules, movement));
  }
  if (moves.en_passant_mask != 0 && (piece.role != Role::pawn || !rules.has_en_passant()))
    return make_message(
        " has the Betza modifier e, which needs Role::pawn and a piece with a double step");
  return can_move || (piece.is_immobile && moves.empty())
             ? Message()
             : make_message(" can never move on this board");
}

constexpr Message validate_player_promotions(const Rules& rules, Kind kind, Player player) {
  const PieceType& piece = rules.pieces[kind];
  if (!piece.promotes())
    return piece.get_promotions(player).empty() && !piece.promotes_on_leaving &&
                   !piece.may_occupy_promotion_zone
               ? Message()
               : make_message(" has promotions but no promotion zone");
  if (piece.role == Role::royal)
    return make_message(" is royal, and so cannot promote: use Rules::pseudo_royalty");
  const auto promotes_on = [&](Square square, Player owner) {
    return (piece.promotes_on_leaving || can_promote_on(rules, piece, square, owner)) &&
           rules.is_in_region(square, piece.zone, owner);
  };
  if (!has_square(rules, promotes_on))
    return make_message(" has a promotion zone outside its zone");
  for (const char letter : piece.get_promotions(player))
    if (rules.kind_of(letter) == no_kind)
      return make_message(" promotes to '", letter, "', which is not in Rules::pieces (",
                          get_piece_letters(rules), ')');
  KindSet choices = 0;
  for (const Kind choice : rules.get_promotion_choices(kind, player)) {
    const PieceType& target = rules.pieces[choice];
    const auto describe = [&](std::string_view reason) {
      return make_message(" promotes to '", target.get_symbol(), "'", reason);
    };
    if (target.role == Role::royal) return describe(", which is royal");
    if (choice == kind) return describe(", which is the piece itself");
    if (has_kind(choices, choice)) return describe(" twice");
    if (target.is_promoted() && rules.get_base_kind(choice) != kind)
      return describe(", which is another piece's promoted form");
    if (const KindSet peers = rules.get_kinds_with(&Movement::avoids_peers);
        has_kind(peers, kind) != has_kind(peers, choice))
      return describe(", but only one of the two has hop_avoiding_peers()");
    if ((target.zone != everywhere || target.promotes()) &&
        has_square(rules, [&](Square square, Player owner) {
          return piece.get_promotions(owner) == piece.get_promotions(player) &&
                 promotes_on(square, owner) && !can_stand_on(rules, target, square, owner);
        }))
      return describe(
          " on a square where that piece cannot stand: list its choices with promotes_to");
    choices |= KindSet{1} << choice;
  }
  return choices == 0 ? make_message(" has a promotion zone but nothing to promote to") : Message();
}

constexpr Message validate_promotions(const Rules& rules, Kind kind) {
  Message error;
  for (Player player = 0; error.empty() && player < rules.players.size(); ++player)
    if (player == 0 ||
        rules.pieces[kind].get_promotions(player) != rules.pieces[kind].get_promotions(0))
      error = validate_player_promotions(rules, kind, player);
  return error;
}

constexpr Message validate_piece(const Rules& rules, Kind kind) {
  const PieceType& piece = rules.pieces[kind];
  if (!is_upper(piece.letter)) return make_message(" needs a capital from A to Z as its letter");
  const Kind base_kind = rules.get_base_kind(kind);
  if (base_kind == no_kind || rules.pieces[base_kind].is_promoted())
    return make_message(" needs the piece '", piece.base_letter, "' in Rules::pieces");
  if ((piece.is_promoted() ? rules.get_promoted_kind(base_kind) : rules.kind_of(piece.letter)) !=
      kind)
    return make_message(" is in Rules::pieces twice");
  if (piece.is_promoted() && piece.role == Role::royal)
    return make_message(" is a promoted form, and so cannot be royal: use Rules::pseudo_royalty");
  if (const Kind other = rules.kind_of(piece.move_letter);
      piece.move_letter != '\0' &&
      (other == no_kind || rules.pieces[other].move_letter != '\0' ||
       rules.pieces[other].role == Role::pawn || piece.role == Role::pawn))
    return make_message(
        ": written_as needs the letter of another piece, and neither may be a pawn");
  if (!piece.builder_error.empty()) return make_message(": ", piece.builder_error);
  if (const Message error = validate_region(rules, piece.zone); !error.empty())
    return make_message(": its zone", error);
  for (const Region& zone : {piece.promotion_zone, piece.optional_promotion_zone})
    if (const Message error = zone != nowhere ? validate_region(rules, zone) : Message();
        !error.empty())
      return make_message(": its promotion zone", error);
  const auto wraps_ranks = [&](const PlayerDefinition& player_definition) {
    return rules.board.wraps(is_sideways(player_definition.facing) ? 0 : 1);
  };
  if (piece.is_zone_implied && piece.zone == pawn.zone &&
      (piece.can_retreat() ||
       (!piece.promotes() && std::ranges::any_of(rules.players, wraps_ranks))))
    return make_message(
        " could reach rank 1, which the zone of `pawn` forbids: add confined_to(everywhere)");
  return validate_movements(rules, piece);
}

constexpr Message validate_pieces(const Rules& rules) {
  if (rules.pieces.empty() || rules.pieces.has_overflowed())
    return make_message("Rules::pieces needs 1 to ", max_kinds, " kinds of piece.");
  for (const auto validate : {validate_piece, validate_promotions})
    for (Kind kind = 0; kind < rules.pieces.size(); ++kind)
      if (const Message error = validate(rules, kind); !error.empty())
        return make_message("Piece '", rules.pieces[kind].get_symbol(), "'", error, '.');
  return {};
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
