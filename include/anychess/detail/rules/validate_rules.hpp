// Validates a variant's `Rules`, and reports the first error.
#pragma once

#include <anychess/detail/rules/castling_geometry.hpp>
#include <anychess/detail/rules/validate_pieces.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

constexpr Message validate_board(const Rules& rules) {
  if (rules.board.is_hexagonal() && (rules.board.size() == 0 || rules.board.wraps()))
    return make_message("Rules::board: a hexagon needs a side of 2 to ", max_hexagon_side,
                        ", and cannot wrap.");
  if (rules.board.size() == 0 || rules.board.dimensions() > max_axes)
    return make_message(
        "Rules::board needs 1 to 4,096 squares on at most 12 axes, and can wrap only an axis that "
        "it has.");
  if (rules.board.has_invalid_mask())
    return make_message(
        "Rules::board: a region given to without() has no square, more than 16 ranges, or a range "
        "that is empty or uses the number 0.");
  return {};
}

constexpr Message validate_players(const Rules& rules) {
  if (rules.players.size() < 2 || rules.players.has_overflowed())
    return make_message("Rules::players needs two to four players.");
  for (Player player = 0; player < rules.players.size(); ++player) {
    const char letter = rules.players[player].letter;
    if (!is_lower(letter) || letter == 'x')
      return make_message("Player '", letter, "' needs a lower-case letter other than x.");
    if (const Orientation facing = rules.players[player].facing;
        rules.board.is_hexagonal() ? is_sideways(facing) : facing > west)
      return make_message("Player '", letter,
                          rules.board.is_hexagonal() ? "' cannot face east or west on hexagons."
                                                     : "' must face north, east, south or west.");
    if (find_player(rules, letter) != player)
      return make_message("Player '", letter, "' is in Rules::players twice.");
  }
  if (rules.get_team(0).size() == rules.players.size())
    return make_message("All players are on team ", rules.players[0].team, '.');
  return {};
}

/// The prefix "Rules::start, row ppp2: " for the row of the placement field that contains `offset`.
constexpr Message describe_start_row(const Rules& rules, std::size_t offset) {
  const std::string_view board = get_start_board(rules);
  if (board.starts_with('(')) return make_message("Rules::start: ");
  // An error at a separator belongs to the row before it.
  const std::size_t separator =
      offset == 0 ? std::string_view::npos : board.find_last_of('/', offset - 1);
  const std::size_t first = separator == std::string_view::npos ? 0 : separator + 1;
  const auto row_number = std::ranges::count(board.substr(0, first), '/') + 1;
  return make_message("Rules::start, row ",
                      board.substr(first, board.find_first_of("/ ", first) - first).substr(0, 80),
                      rules.board.dimensions() == 2
                          ? make_message(" (number ", row_number, " from the top)")
                          : Message(),
                      ": ");
}

constexpr Message validate_start_board(const Rules& rules) {
  if (rules.start.empty()) return make_message("Rules::start is empty.");
  Message error;
  KindSet start_kinds = 0;
  PlayerSet royal_owners;
  const auto result =
      parse_start_placement(rules, [&](Square square, Piece piece, const PieceToken& piece_token) {
        const PieceType& type = rules.pieces[piece.kind()];
        const auto reject = [&](std::string_view reason) {
          if (error.empty())
            error = make_message(describe_start_row(rules, piece_token.offset), "piece '",
                                 type.get_symbol(), "' ", reason);
        };
        if (!rules.is_in_region(square, type.zone, piece.owner()))
          reject(type.is_zone_implied ? "is on rank 1; to allow that, add confined_to(everywhere)."
                                      : "is outside its zone.");
        if (!can_stand_on(rules, type, square, piece.owner())) reject("is in its promotion zone.");
        if (type.role == Role::royal && royal_owners.contains(piece.owner()))
          reject("is its player's second royal piece: use Rules::pseudo_royalty.");
        if (type.role == Role::royal) royal_owners.insert(piece.owner());
        start_kinds |= KindSet{1} << piece.kind();
      });
  if (!result) {
    const std::size_t offset = result.error().offset;
    const std::string_view token = get_start_board(rules).substr(offset, uses_fen4(rules) ? 2 : 1);
    return make_message(describe_start_row(rules, offset),
                        result.error().cause == Cause::piece
                            ? make_message("'", token, "' is not in Rules::pieces.")
                            : make_message(result.error().message));
  }
  for (Kind kind = 0; error.empty() && kind < rules.pieces.size(); ++kind)
    if (has_kind(rules.get_kinds_with(&Movement::first_move) & ~start_kinds, kind))
      error = make_message("Piece '", rules.pieces[kind].letter,
                           "' has a first_move_only() movement, but is not in Rules::start.");
  return error;
}

constexpr Message validate_castling(const Rules& rules) {
  const Castling& castling = rules.castling;
  if (!castling.allowed())
    return castling.extra_start_region == nowhere && castling.king_letter == '\0' &&
                   castling.dropped_king_file == 0 && !castling.is_exclusive
               ? Message()
               : make_message(
                     "Rules::castling has also_from(), with_king(), after_drops() or exclusive(), "
                     "but no steps.");
  if (rules.board.is_hexagonal())
    return make_message("Rules::castling: hexagons have no straight back rank.");
  for (const PlayerDefinition& player : rules.players)
    if (const unsigned file = castling.dropped_king_file;
        file != 0 && (file == 1 || file >= rules.board.extent(is_sideways(player.facing) ? 1 : 0) ||
                      castling.king_letter == '\0'))
      return make_message("Rules::castling: after_drops(", file,
                          ") needs with_king(), and a file between the corners.");
  if ((castling.king_files[lower_wing] == 0) != (castling.king_files[upper_wing] == 0) ||
      (castling.king_files[lower_wing] != 0 && castling.king_steps != 0))
    return make_message("Rules::castling needs either king_steps or a file for each wing.");
  if (const Kind kind = rules.kind_of(castling.king_letter);
      castling.king_letter != '\0' &&
      (kind == no_kind || rules.pieces[kind].role != Role::ordinary))
    return make_message("Rules::castling: with_king('", castling.king_letter,
                        "') needs a piece with Role::ordinary.");
  const auto all_back_ranks = compute_back_ranks(rules);
  bool can_castle = false;
  for (const BackRank& back_rank : all_back_ranks) {
    if (castling.shuffled && (back_rank.square_count > 10 || uses_fen4(rules)))
      return make_message(
          "Rules::castling: FEN can write Chess960 castling only for two players and up to ten "
          "files.");
    for (const Wing wing : wings)
      can_castle = can_castle || (back_rank.rook_start_squares[wing] != no_square &&
                                  back_rank.get_king_destination(
                                      castling, back_rank.king_start_square, wing) != no_square);
  }
  if (!can_castle)
    return make_message(
        "Rules::castling needs a king and a piece with Role::castling on one back rank of "
        "Rules::start, and room for the king's steps.");
  if (castling.extra_start_region == nowhere) return {};
  if (const Message error = validate_region(rules, castling.extra_start_region); !error.empty())
    return make_message("Rules::castling: the also_from() region", error, '.');
  const auto is_extra_start_square = [&](Square square, Player player) {
    return all_back_ranks[player].contains(square) &&
           square != all_back_ranks[player].king_start_square &&
           rules.is_in_region(square, castling.extra_start_region, player);
  };
  return !castling.shuffled && has_square(rules, is_extra_start_square)
             ? Message()
             : make_message(
                   "Rules::castling: the also_from() region adds no square of a back rank.");
}

constexpr Message validate_end_rules(const Rules& rules) {
  const EndRules& end_rules = rules.end_rules;
  const auto describe = [](std::string_view reason) {
    return make_message("Rules::end_rules: ", reason);
  };
  const auto is_preempted = [](unsigned claim, unsigned automatic) {
    return automatic != 0 && automatic < claim;
  };
  if (const Message error = validate_piece_letters(rules, "irreversible_pieces",
                                                   end_rules.irreversible_pieces.value_or(""));
      !error.empty())
    return make_message("Rules::end_rules: ", error, '.');
  if (end_rules.has_partial_stalemate && (rules.no_moves != NoMoves::loses || uses_fen4(rules)))
    return describe("has_partial_stalemate needs two players and NoMoves::loses.");
  if (end_rules.move_repetition_loses && (rules.has_turn_schedule() || rules.transfer_axis != 0))
    return describe("move_repetition_loses cannot be combined with turns or transfer_axis.");
  if (end_rules.repetition_count == 1 || end_rules.automatic_repetition_count == 1)
    return describe("a repetition count must be 0 or at least 2.");
  if (is_preempted(end_rules.move_count, end_rules.automatic_move_count))
    return describe("automatic_move_count is below move_count.");
  if (is_preempted(end_rules.repetition_count, end_rules.automatic_repetition_count))
    return describe("automatic_repetition_count is below repetition_count.");
  if (end_rules.max_counted_checks != 0 && end_rules.move_count == 0 &&
      end_rules.automatic_move_count == 0)
    return describe("max_counted_checks needs a move count.");
  if ((end_rules.perpetual_check_loses || end_rules.repetition_result != RepetitionResult::draw) &&
      end_rules.repetition_count == 0 && end_rules.automatic_repetition_count == 0)
    return describe("perpetual_check_loses and repetition_result need a repetition count.");
  if ((end_rules.perpetual_check_loses || end_rules.max_counted_checks != 0) && !rules.has_checks())
    return describe("perpetual_check_loses and max_counted_checks need a royal piece.");
  return {};
}

constexpr Message validate_pseudo_royalty(const Rules& rules) {
  const PseudoRoyalty& royalty = rules.pseudo_royalty;
  const auto describe = [](const auto& reason) {
    return make_message("Rules::pseudo_royalty: ", reason, '.');
  };
  if (const Message error = validate_piece_letters(rules, "pieces", royalty.pieces); !error.empty())
    return describe(error);
  if (royalty.pieces.empty() && (royalty.max_count != max_squares || royalty.has_duple_check))
    return describe("pieces is empty");
  if (royalty.max_count == 0) return describe("max_count is 0");
  if ((rules.get_kinds_with(royalty.pieces) & rules.get_kinds_with(Role::royal)) != 0)
    return describe("pieces has a piece with Role::royal");
  return {};
}

constexpr Message validate_turns(const Rules& rules) {
  const auto& [move_counts, increment] = rules.turns;
  const auto describe = [](const auto&... reason) {
    return make_message("Rules::turns: ", reason..., '.');
  };
  if (move_counts.empty())
    return increment == 0 ? Message() : describe("increment needs move_counts");
  if (move_counts.has_overflowed() || std::ranges::min(move_counts) == 0 ||
      std::max(std::ranges::max(move_counts), increment) > TurnSchedule::max_move_count)
    return describe("it needs at most 16 move_counts, each from 1 to ",
                    TurnSchedule::max_move_count);
  if (uses_fen4(rules) && (increment != 0 || rules.players.size() % move_counts.size() != 0))
    return describe("FEN4 has no move number, so each player's turns must have one length");
  unsigned step_count = 0;
  for (const PieceType& piece : rules.pieces)
    for (const Movement& movement : piece.moves)
      if (movement.allows_en_passant) step_count += movement.directions == exactly(0, 2) ? 1U : 2U;
  if (step_count > 1 || (step_count != 0 && (uses_fen4(rules) || rules.board.wraps())))
    return describe(
        "en passant needs two players, no wrapping, and one double step, straight ahead");
  return rules.has_grey_pieces() ? describe("it cannot be combined with grey pieces") : Message();
}

constexpr Message validate_transfers(const Rules& rules) {
  const unsigned axis = rules.transfer_axis;
  const auto describe = [](const auto&... reason) {
    return make_message("Rules::transfer_axis: ", reason..., '.');
  };
  if (axis == 0) return {};
  if (axis < 2 || axis >= rules.board.dimensions() || rules.board.extent(axis) < 2 ||
      !rules.board.is_unmasked())
    return describe(
        "it needs an axis from 2 on that has several levels, on a board with no missing square");
  if (rules.has_en_passant() || rules.walls != Walls::none || !rules.pseudo_royalty.pieces.empty())
    return describe("it cannot be combined with en passant, walls or pseudo-royal pieces");
  const auto uses_axis = [axis](const Directions& directions) {
    return directions.form == Directions::Form::exact ? directions.vector[axis] != 0
                                                      : (directions.axis_mask >> axis & 1) != 0;
  };
  const auto is_level_dependent = [&](const Region& region) {
    return has_square(rules, [&](Square square, Player player) {
      Vector point = rules.board.point(square);
      point[axis] = 0;
      return rules.is_in_region(square, region, player) !=
             rules.is_in_region(rules.board.square_at(point), region, player);
    });
  };
  for (const PieceType& piece : rules.pieces) {
    for (const Movement& movement : piece.moves)
      if (uses_axis(movement.directions) ||
          std::ranges::any_of(movement.legs, uses_axis, &Leg::directions))
        return describe("piece '", piece.get_symbol(),
                        "' moves along that axis: limit it with along()");
    for (const Region& region : {piece.zone, piece.promotion_zone})
      if (region.depends_on(axis) && is_level_dependent(region))
        return describe("a zone of piece '", piece.get_symbol(), "' differs between the levels");
  }
  return {};
}

constexpr Message validate_grey_pieces(const Rules& rules) {
  if (!rules.has_grey_pieces()) return {};
  bool is_valid = uses_fen4(rules) && rules.no_moves == NoMoves::eliminated &&
                  rules.pseudo_royalty.pieces.empty();
  const auto back_ranks = compute_back_ranks(rules);
  for (Player player = 0; player < rules.players.size(); ++player)
    is_valid = is_valid && back_ranks[player].royal_count != 0 &&
               rules.get_team(player).size() == 1 && rules.players[player].letter != 'd';
  return is_valid ? Message()
                  : make_message(
                        "Rules::eliminated_pieces: grey pieces need NoMoves::eliminated, and three "
                        "or four players with one king each, no teams and no letter d.");
}

/// An empty message means that `rules` is valid. The FEN parser checks the other fields of its
/// start.
constexpr Message validate_rules(const Rules& rules) {
  for (const auto validate :
       {validate_board, validate_players, validate_pieces, validate_start_board, validate_castling,
        validate_pseudo_royalty, validate_end_rules, validate_turns, validate_transfers,
        validate_grey_pieces})
    if (const Message error = validate(rules); !error.empty()) return error;
  return {};
}

template <const Rules& R>
inline constexpr Message rules_error = validate_rules(R);

inline constexpr Rules fallback_rules{.pieces = {king}, .start = "k7/8/8/8/8/8/8/K7 w"};

/// Substitutes valid rules for invalid ones, so that the first compile error is the only one.
template <const Rules& R>
inline constexpr const Rules& validated_rules = rules_error<R>.empty() ? R : fallback_rules;

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
