// Writes FEN for two players, on any board.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/detail/notation/castling_field.hpp>
#include <anychess/detail/notation/fen_events.hpp>
#include <anychess/detail/notation/placement_writer.hpp>
#include <anychess/position/position.hpp>

#include <algorithm>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The en passant field and the move of the turn, for a variant with a `TurnSchedule`.
template <class V>
ANYCHESS_NOINLINE std::string write_schedule_fields(const Setup<V>& state) {
  const Grid& board = state.rules().board;
  std::vector<Square> targets;
  for_each_scheduled_step(state, V::Squares::all(),
                          [&](EnPassant step) { targets.push_back(step.target); });
  std::ranges::sort(targets, {},
                    [&](Square square) { return std::pair(square % board.extent(0), square); });
  std::string text;
  for (const Square target : targets)
    text.append(text.empty() ? "" : ",").append(square_name(board, target));
  return (text.empty() ? "-" : text) + " m" + std::to_string(state.get_move_index() + 1);
}

template <class V>
ANYCHESS_FLATTEN std::string write_two_player_fen(const Position<V>& position,
                                                  const FormattedExtensions<V>& extensions,
                                                  CastlingLetters letters) {
  const auto& rules = position.rules();
  BoardText<V> board;
  write_board(board, position.setup(), extensions.marks);

  TextBuffer<2 * max_square_name_length + 40> rights;
  for (const char c : {' ', rules.players[position.turn()].letter, ' '}) rights.push_back(c);
  if (!rules.board.is_hexagonal()) {
    write_castling(rights, position, letters, extensions.castling_files);
    rights.push_back(' ');
  }
  if (extensions.count_limit != 0) {
    rights.append_number(extensions.count_limit);
  } else if (EnPassant step = position.en_passant(position.turn() ^ 1);
             !step || rules.uses_turn_schedule) {
    if (!rules.uses_turn_schedule) rights.push_back('-');
  } else if (rules.double_step_count <= 1 && !rules.writes_en_passant_pawn) {
    // The passed squares alone identify the pawn.
    const Square other = get_remaining_step(rules, step).target;
    append_square(rights, rules.board, std::min<Square>(step.target, other));
    if (other != no_square)
      append_square(rights, rules.board, std::max<Square>(step.target, other));
  } else {
    if constexpr (V::capacity.has_en_passant)
      if (rules.writes_en_passant_pawn) step = position.setup().en_passant[position.turn() ^ 1];
    append_square(rights, rules.board, std::min<Square>(step.target, step.pawn));
    append_square(rights, rules.board, std::max<Square>(step.target, step.pawn));
  }

  TextBuffer<24> counters;
  for (const std::uint32_t counter :
       {extensions.count_limit != 0 ? extensions.count : position.halfmove_clock(),
        position.move_number()}) {
    counters.push_back(' ');
    counters.append_number(counter);
  }

  std::string text;
  text.reserve(board.size() + rights.size() + counters.size());
  text += board.view();
  if (extensions.pocket) text.append("[").append(*extensions.pocket).append("]");
  text += rights.view();
  if (rules.uses_turn_schedule) text += write_schedule_fields(position.setup());
  for (const std::string& field : extensions.fields) text.append(" ").append(field);
  text += counters.view();
  for (const std::string& field : extensions.named_fields) text.append(" ").append(field);

  return text;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
