// Writes FEN4, chess.com's position format, for three or four players on any board.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/detail/notation/fen_events.hpp>
#include <anychess/detail/notation/placement_writer.hpp>
#include <anychess/position/position.hpp>

#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Joins `get_item(0)` to `get_item(count - 1)` with commas.
template <class GetItem>
std::string join_with_commas(std::size_t count, GetItem get_item) {
  std::string text;
  for (unsigned index = 0; index < count; ++index)
    text.append(index == 0 ? "" : ",").append(get_item(index));
  return text;
}

template <class V>
std::string write_fen4_extensions(const Setup<V>& state, const FormattedExtensions<V>& extensions) {
  const auto& rules = state.rules();
  const auto add_quotes = [](const std::string& text) { return '\'' + text + '\''; };
  std::vector<std::string> entries;
  if constexpr (V::capacity.has_grey_pieces) {
    const auto& [players, timed_out] = state.walking;
    for (const auto& [key, members] :
         {std::pair("'resigned':(", players - timed_out), {"'flagged':(", timed_out}})
      if (!members.empty())
        entries.push_back(key +
                          join_with_commas(rules.player_count,
                                           [&](Player player) {
                                             return members.contains(player) ? "true" : "null";
                                           }) +
                          ')');
  }
  if (state.get_move_index() != 0)
    entries.push_back("'move':" + std::to_string(state.get_move_index() + 1));
  if constexpr (V::capacity.has_en_passant) {
    const auto format_entry = [&](Player player) {
      const EnPassant step = state.en_passant[player];
      return add_quotes(step ? square_name(rules.board, step.target) + ':' +
                                   square_name(rules.board, step.pawn)
                             : "");
    };
    if (state.en_passant != decltype(state.en_passant){})
      entries.push_back("'enPassant':(" + join_with_commas(rules.player_count, format_entry) + ')');
  }
  if (extensions.pocket) entries.push_back("'pocket':" + add_quotes(*extensions.pocket));
  if (!extensions.fields.empty())
    entries.push_back(
        "'fields':(" +
        join_with_commas(extensions.fields.size(),
                         [&](unsigned i) { return add_quotes(extensions.fields[i]); }) +
        ')');
  return entries.empty() ? "" : '{' + join_with_commas(entries.size(), [&](unsigned i) {
                                  return entries[i];
                                }) + "}-";
}

template <class V>
std::string write_fen4(const Position<V>& position, const FormattedExtensions<V>& extensions) {
  const auto& rules = position.rules();
  std::string text{to_upper(rules.players[position.turn()].letter), '-'};
  const auto append_list = [&](auto get_number) {
    text.append(join_with_commas(rules.player_count,
                                 [&](Player player) { return std::to_string(get_number(player)); }))
        .append("-");
  };
  append_list([&](Player player) { return position.eliminated().contains(player); });
  for (unsigned wing_index = 0; wing_index < 2; ++wing_index)
    append_list([&](Player player) {
      return position.castling_rook(player, get_short_and_long_wings(
                                                position.setup(), player)[wing_index]) != no_square;
    });
  append_list([&](Player player) { return position.setup().points[player]; });
  text.append(std::to_string(position.halfmove_clock())).append("-");
  text += write_fen4_extensions(position.setup(), extensions);
  BoardText<V> board;
  write_board(board, position.setup(), extensions.marks);
  return text += board.view();
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
