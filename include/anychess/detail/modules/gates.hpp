// The state of the modules that give a right to a piece until it first moves.
//
// FEN lists the files of those pieces in its castling field. If that cannot identify them, it ends
// with a field such as `gates:a1,b1` instead.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

#include <optional>
#include <ranges>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class R>
struct Gates {
  using Squares = typename R::Squares;
  static constexpr bool reads_castling_files = true;
  /// As on pychess.org, positions that differ only in their gates repeat each other.
  static constexpr bool is_counter = true;

  /// The squares of the pieces that have the right.
  Squares gates;

 protected:
  template <class Event>
  ANYCHESS_INLINE void close_vacated_gates(const Event& e) {
    if (e.move.is_pass()) return;
    if (e.move.type() != MoveType::drop) gates.erase(e.move.from());
    gates.erase(e.move.to());
    gates &= e.position.board().get_pieces();
  }

  template <class Event>
  void read_gates(const Event& e) {
    gates = e.take_castling_files();
    const std::string field = e.take_named_field("gates").value_or("");
    for (const auto word : std::views::split(field, ',')) {
      const std::string_view name(word);
      const Square square = find_square(e.rules.board, name);
      if (square == no_square)
        return e.refuse(
            make_message("The field 'gates' has ", quote(name), "; expected a square of the board.")
                .view());
      gates.insert(square);
    }
  }

  template <class Event>
  void write_gates(const Event& e) const {
    std::string field;
    for (const Square square : gates - e.write_castling_files(gates))
      field.append(field.empty() ? "" : ",").append(square_name(e.rules.board, square));
    if (!field.empty()) e.write_named_field("gates", field);
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
