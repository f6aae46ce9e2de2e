// The parts of `Rules` in plain English.
#pragma once

#include <anychess/detail/rules/prose.hpp>
#include <anychess/rules/variant.hpp>

#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline std::string format_vector(const Vector& vector, unsigned dimensions) {
  std::string text;
  for (unsigned axis = 0; axis < std::max(dimensions, 2U); ++axis)
    text.append(axis == 0 ? "(" : ",").append(std::to_string(vector[axis]));
  return text + ')';
}

/// Lists the vectors, unless they are symmetric or many.
inline std::string describe_directions(const Directions& directions, Space space) {
  const unsigned dimensions = space.dimensions;
  const bool is_complete = directions.is_symmetric(dimensions);
  constexpr std::size_t max_listed_count = 12;
  std::vector<std::string> items;
  if (!is_complete)
    directions.for_each(
        space, [&](const Vector& vector) { items.push_back(format_vector(vector, dimensions)); });
  if (!items.empty() && items.size() <= max_listed_count) return "by " + join_list(items, "or");
  items.clear();
  directions.for_each_shape(
      space, [&](const Vector& shape) { items.push_back(format_vector(shape, dimensions)); });
  const std::string shapes = "by " + join_list(items, "or");
  if (!is_complete)
    return shapes + (directions.headings == headings::forward ? " in any forward direction"
                                                              : " in some directions");
  if (dimensions != 2 || directions.form != Directions::Form::axes)
    return shapes + " in any direction";
  return items.size() == 2     ? "orthogonally or diagonally"
         : items[0] == "(1,0)" ? "orthogonally"
                               : "diagonally";
}

inline std::string describe_leg(const Directions& directions, unsigned max_step_count,
                                Space space) {
  return describe_directions(directions, space) +
         (max_step_count == max_squares ? ", any number of steps"
          : max_step_count > 1          ? ", up to " + std::to_string(max_step_count) + " steps"
                                        : ", one step");
}

inline std::string describe_movement(const Rules& rules, const PieceType& piece,
                                     const Movement& movement) {
  std::string text = movement.moves && movement.captures ? "moves and captures "
                     : movement.moves                    ? "moves "
                     : movement.captures                 ? "captures "
                                                         : "gives check ";
  text += describe_leg(movement.directions, movement.max_step_count, rules.board);
  constexpr std::array turns{", and then outwards ", ", and then at a right angle ", ", and then "};
  for (const Leg& leg : movement.legs)
    text += turns[std::to_underlying(leg.turn)] +
            describe_leg(leg.directions, leg.max_step_count, rules.board);
  constexpr std::array<std::string_view, 4> blocking{"", ", without jumping",
                                                     ", over exactly one piece",
                                                     ", to the square just behind the first piece"};
  text += blocking[std::to_underlying(movement.blocking_rule)];
  if (movement.avoids_peers) text += ", but neither over nor onto a piece that hops so too";
  if (movement.origin_region != everywhere)
    text += ", from " + describe_region(rules, movement.origin_region);
  if (movement.destination_region != everywhere)
    text += ", to " + describe_region(rules, movement.destination_region);
  if (movement.first_move) text += ", on its first move only";
  if (movement.allows_en_passant) text += ", and may then be captured en passant";
  if (piece.role == Role::pawn && movement.can_capture_en_passant() && rules.has_en_passant())
    text += ", also en passant";
  return text;
}

inline std::string describe_promotion(const Rules& rules, Kind kind) {
  const PieceType& piece = rules.pieces[kind];
  const auto list_choices = [&](Player player) {
    std::vector<std::string> symbols;
    for (const Kind choice : rules.get_promotion_choices(kind, player))
      symbols.push_back(rules.pieces[choice].get_symbol());
    return join_list(symbols, "or");
  };
  const auto describe_zone = [&](const Region& zone) {
    return zone == everywhere
               ? "with every move"
               : (piece.promotes_on_leaving ? "on or from " : "on ") + describe_region(rules, zone);
  };
  const bool is_optional = piece.optional_promotion_zone != nowhere;
  std::string text =
      (is_optional ? "may promote to " : "promotes to ") + describe_by_player(rules, list_choices) +
      ", " + describe_zone(is_optional ? piece.optional_promotion_zone : piece.promotion_zone);
  if (is_optional && piece.promotion_zone != nowhere)
    text += ", and must " + describe_zone(piece.promotion_zone);
  return text + (piece.promotes_only_by_capture ? " that captures" : "");
}

/// One clause for each of its rules.
inline std::vector<std::string> describe_piece(const Rules& rules, Kind kind) {
  const PieceType& piece = rules.pieces[kind];
  std::vector<std::string> lines;
  if (piece.role == Role::royal) lines.emplace_back("is royal: it may not be left in check");
  if (piece.is_promoted() || piece.move_letter != '\0')
    lines.push_back(std::string("is written as ") + piece.get_move_letter() + " in moves");
  if (piece.moves.empty()) lines.emplace_back("never moves");
  for (const Movement& movement : piece.moves)
    if (!needs_more_axes(rules, movement))
      lines.push_back(describe_movement(rules, piece, movement));
  if (piece.zone != everywhere && !piece.is_zone_implied)
    lines.push_back("stays on " + describe_region(rules, piece.zone));
  if (piece.promotes()) lines.push_back(describe_promotion(rules, kind));
  if (piece.promotion_limit != 0)
    lines.push_back("is a promotion choice while its owner has fewer than " +
                    std::to_string(piece.promotion_limit));
  return lines;
}

inline std::string describe_board(const Grid& board) {
  if (board.is_hexagonal())
    return "a hexagon with " + std::to_string(board.extent(0) / 2 + 1) + " hexagons on each side";
  std::string text = format_board_size(board);
  unsigned missing_count = 0;
  for (Square square = 0; square < board.size(); ++square)
    missing_count += board.contains(square) ? 0U : 1U;
  if (missing_count != 0) text += ", without " + std::to_string(missing_count) + " squares";
  for (unsigned axis = 0; axis < board.dimensions(); ++axis)
    if (board.wraps(axis))
      text += axis == 0   ? ", the files wrap around"
              : axis == 1 ? ", the ranks wrap around"
                          : ", axis " + std::to_string(axis + 1) + " wraps around";
  return text;
}

inline std::string describe_players(const Rules& rules) {
  std::vector<std::string> players;
  for (Player player = 0; player < rules.players.size(); ++player) {
    std::string text =
        get_player_name(rules, player) + " (faces " +
        std::string(orientation_names[std::to_underlying(rules.players[player].facing)]);
    for (const Player partner : rules.get_team(player) - PlayerSet::of(player))
      text += ", with " + get_player_name(rules, partner);
    players.push_back(text + ')');
  }
  return join_list(players, "and");
}

inline std::string describe_castling(const Rules& rules) {
  const Castling& castling = rules.castling;
  const auto get_letters = [&](KindSet kinds) {
    std::string letters;
    for_each_kind(kinds, [&](Kind kind) { letters += rules.pieces[kind].letter; });
    return list_letters(letters);
  };
  std::string text = get_letters(rules.get_castling_king_kinds()) + " castles with " +
                     get_letters(rules.get_kinds_with(Role::castling));
  if (castling.shuffled) text += ", from any square of the back rank";
  if (castling.dropped_king_file != 0)
    text += ", once they are dropped on file " + format_file(castling.dropped_king_file - 1) +
            " and in a corner";
  if (castling.is_exclusive) text += ", on a wing on which no enemy has";
  if (castling.king_files[0] != 0)
    return text + ", and ends on file " + format_file(castling.king_files[0] - 1) + " or " +
           format_file(castling.king_files[1] - 1) + '.';
  return text + (castling.shuffled
                     ? ", as in Chess960."
                     : ", and moves " + std::to_string(castling.king_steps) + " squares.");
}

inline std::string describe_pseudo_royalty(const PseudoRoyalty& royalty) {
  std::string text = list_letters(royalty.pieces) + " may not be left in check";
  if (royalty.max_count != max_squares)
    text += " while its owner has at most " + std::to_string(royalty.max_count) + " of its type";
  return text +
         (royalty.has_duple_check ? ". An attack on all of them at once is check too." : ".");
}

/// The rules for turns, transfers and grey pieces.
inline std::vector<std::string> describe_sequence(const Rules& rules) {
  std::vector<std::string> lines;
  if (rules.has_turn_schedule()) {
    std::vector<std::string> counts;
    for (const unsigned count : rules.turns.move_counts) counts.push_back(std::to_string(count));
    lines.push_back(
        "The number of moves in a turn is " + join_list(counts, "and then") +
        (rules.turns.increment == 0
             ? ""
             : ", plus " + std::to_string(rules.turns.increment) + " for each earlier turn") +
        ". A check ends the turn.");
  }
  if (rules.transfer_axis != 0)
    lines.push_back("A piece that has moved goes on to the next level of axis " +
                    std::to_string(rules.transfer_axis + 1) + ", where its square must be empty.");
  if (rules.has_grey_pieces())
    lines.emplace_back(
        "An eliminated player's pieces turn grey: they can be captured, but neither move nor "
        "attack.");
  if (rules.eliminated_pieces == EliminatedPieces::grey_with_walking_king)
    lines.emplace_back("The king of a player who resigns or runs out of time goes on moving.");
  return lines;
}

inline std::string describe_no_moves(const Rules& rules) {
  const bool has_royal = rules.has_checks();
  switch (rules.no_moves) {
    case NoMoves::mate_or_draw:
      return has_royal ? "Checkmate wins, and stalemate is a draw."
                       : "The game is drawn if a player has no legal move.";
    case NoMoves::mate_or_win:
      return "A player who has no legal move loses if in check, and otherwise wins.";
    case NoMoves::mated_wins: return "A player who is checkmated wins, and stalemate is a draw.";
    case NoMoves::loses:
      return rules.end_rules.has_partial_stalemate
                 ? "Checkmate wins, and giving stalemate scores 3/4."
             : has_royal ? "Checkmate wins, and so does giving stalemate."
                         : "A player who has no legal move loses.";
    case NoMoves::wins: return "A player who has no legal move wins.";
    default:
      return rules.has_grey_pieces()
                 ? "A player who is mated, is stalemated or has no king is eliminated. The game "
                   "ends when one is left."
                 : "A player who has no legal move or no king is eliminated. The last team wins.";
  }
}

inline std::vector<std::string> describe_end_rules(const EndRules& rules) {
  using std::to_string;
  std::vector<std::string> lines;
  const std::string progress =
      !rules.irreversible_pieces ? "capture or pawn move" : "capture or other irreversible move";
  if (rules.move_count != 0)
    lines.push_back("A draw can be claimed after " + to_string(rules.move_count) +
                    " moves by each player with no " + progress + '.');
  if (rules.automatic_move_count != 0)
    lines.push_back("The game is drawn after " + to_string(rules.automatic_move_count) +
                    " moves by each player with no " + progress + '.');
  if (rules.max_counted_checks != 0)
    lines.push_back("Only " + to_string(rules.max_counted_checks) +
                    " checks by a player count towards that.");
  const bool is_draw = rules.repetition_result == RepetitionResult::draw;
  constexpr std::array decisions{"", "The mover loses", "The mover wins", "The first player loses",
                                 "The first player wins"};
  const std::string decision = decisions[std::to_underlying(rules.repetition_result)];
  if (rules.repetition_count != 0)
    lines.push_back((is_draw ? "A draw can be claimed" : decision) + " when a position occurs " +
                    to_string(rules.repetition_count) + " times.");
  if (rules.automatic_repetition_count != 0 && (is_draw || rules.repetition_count == 0))
    lines.push_back((is_draw ? "The game is drawn" : decision) + " when a position occurs " +
                    to_string(rules.automatic_repetition_count) + " times.");
  if (rules.perpetual_check_loses)
    lines.emplace_back("A player who repeats a position by perpetual check loses.");
  if (rules.move_repetition_loses)
    lines.emplace_back("A player who moves one piece back and forth four times loses.");
  return lines;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
