// Betza notation with XBoard's extensions. docs/defining-variants.md lists what is supported.
#pragma once

#include <anychess/detail/utility/cursor.hpp>
#include <anychess/pieces/movement.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The meaning of a direction letter depends on the atom's symmetry. `compound` is K and Q, which
/// are both orthogonal and diagonal.
enum class AtomSymmetry : std::uint8_t { orthogonal, diagonal, oblique, compound };

/// The headings of an atom with this symmetry on a two-dimensional board.
constexpr Headings get_flat_headings(AtomSymmetry symmetry) {
  constexpr std::array<Headings, 4> masks{0x1111, 0x4444, 0xaaaa, 0x5555};
  return masks[static_cast<unsigned>(symmetry)];
}

struct Atom {
  Directions directions;
  AtomSymmetry symmetry;
};

constexpr std::optional<Atom> get_betza_atom(char letter) {
  using enum AtomSymmetry;
  switch (letter) {
    case 'W': return Atom{axes(1), orthogonal};
    case 'D': return Atom{gaps(2), orthogonal};
    case 'H': return Atom{gaps(3), orthogonal};
    case 'F': return Atom{axes(2), diagonal};
    case 'A': return Atom{gaps(2, 2), diagonal};
    case 'G': return Atom{gaps(3, 3), diagonal};
    case 'N': return Atom{gaps(1, 2), oblique};
    case 'C':
    case 'L': return Atom{gaps(1, 3), oblique};
    case 'Z':
    case 'J': return Atom{gaps(2, 3), oblique};
    default: return std::nullopt;
  }
}

constexpr bool is_vertical(char letter) { return letter == 'f' || letter == 'b' || letter == 'v'; }
constexpr bool is_horizontal(char letter) {
  return letter == 'l' || letter == 'r' || letter == 's';
}
/// Whether the letter denotes two opposite directions.
constexpr bool is_two_sided(char letter) { return letter == 'v' || letter == 's'; }

/// Parses direction letters as XBoard does. XBoard ignores some letters, and interprets others more
/// narrowly than Fairy-Stockfish. To detect that, this also tracks the headings that the letters
/// suggest.
class BetzaDirections {
 public:
  constexpr BetzaDirections(std::string_view letters, AtomSymmetry symmetry) : text_(letters) {
    while (!text_.is_at_end()) {
      const char first = text_.take();
      if (symmetry == AtomSymmetry::orthogonal) read_orthogonal(first);
      else if (symmetry == AtomSymmetry::diagonal) read_diagonal(first);
      else if (symmetry == AtomSymmetry::oblique) read_oblique(first);
      else read_compound(first);
    }
    const Headings mask = get_flat_headings(symmetry);
    if ((selected_ & mask) == 0) selected_ = headings::any;
    is_ambiguous_ =
        is_ambiguous_ || (!letters.empty() && (selected_ & mask) != (suggested_ & mask));
  }

  /// `nullopt` if XBoard's interpretation differs from the suggested one.
  constexpr std::optional<Headings> get_headings() const {
    return is_ambiguous_ ? std::nullopt : std::optional(selected_);
  }

 private:
  /// The half-plane that `letter` selects. `v`, `s` and `h` select all headings.
  static constexpr Headings get_half_plane(char letter) {
    using namespace headings;
    return letter == 'f'   ? forward
           : letter == 'b' ? backward
           : letter == 'l' ? left
           : letter == 'r' ? right
                           : any;
  }

  /// The headings whose longer leg, or one of two equal legs, points in the direction of `letter`.
  static constexpr Headings get_sector(char letter) {
    return get_half_plane(letter) & (is_vertical(letter) ? 0xc7c7U : 0x7c7cU);
  }

  constexpr bool is_perpendicular_next(char letter) const {
    return is_vertical(letter) ? is_horizontal(text_.peek())
                               : is_horizontal(letter) && is_vertical(text_.peek());
  }

  constexpr void add(Headings selected, Headings suggested) {
    if (!has_stopped_) selected_ |= selected;
    suggested_ |= suggested;
  }
  constexpr void add(Headings headings) { add(headings, headings); }

  /// Each letter is independent, and XBoard stops at an `h`.
  constexpr void read_orthogonal(char letter) {
    if (letter == 'h') has_stopped_ = true;
    else add(get_sector(letter));
  }

  /// A pair selects one diagonal. XBoard has no `v` or `s` here.
  constexpr void read_diagonal(char first) {
    if (first == 'h') return;
    const char second = is_perpendicular_next(first) ? text_.take() : first;
    const Headings headings = get_half_plane(first) & get_sector(second);
    add(is_two_sided(first) || is_two_sided(second) ? 0 : headings, headings);
  }

  /// The second letter of a pair names the longer leg. `hr` and `hl` are the two chiral halves.
  constexpr void read_oblique(char first) {
    if (first == 'h') {
      const bool is_chiral = text_.offset() == 1 && (text_.peek() == 'r' || text_.peek() == 'l');
      if (is_chiral) add(text_.take() == 'r' ? 0x2222 : 0x8888);
      is_ambiguous_ = is_ambiguous_ || !is_chiral || !text_.is_at_end();
    } else if (text_.accept('h')) {
      add(is_two_sided(first) ? 0 : get_half_plane(first), get_half_plane(first));
    } else if (text_.accept(first)) {
      add(is_two_sided(first) ? 0 : get_sector(first), get_sector(first));
    } else {
      add(!is_two_sided(first) && is_perpendicular_next(first)
              ? get_half_plane(first) & get_sector(text_.take())
              : get_sector(first));
    }
  }

  /// A pair selects diagonals. A single letter selects no diagonal in XBoard, and two in
  /// Fairy-Stockfish.
  constexpr void read_compound(char first) {
    if (first == 'h') return add(headings::any, suggested_ == 0 ? headings::any : 0);
    if (!is_two_sided(first) && is_perpendicular_next(first)) {
      const char second = text_.take();
      return add(get_half_plane(first) & get_half_plane(second) &
                 get_flat_headings(AtomSymmetry::diagonal));
    }
    const Headings orthogonal = get_flat_headings(AtomSymmetry::orthogonal);
    const bool is_half = !text_.accept(first) && text_.peek() == 'h';
    add(get_sector(first) & orthogonal,
        get_sector(first) |
            (is_half ? get_sector(is_vertical(first) ? 's' : 'v') & orthogonal : 0));
  }

  Cursor text_;
  Headings selected_ = 0;
  Headings suggested_ = 0;
  bool has_stopped_ = false;
  bool is_ambiguous_ = false;
};

/// Appends the movement of one atom to `moves`. Returns an error message, or "" on success.
constexpr std::string_view add_betza_movement(MoveSet& moves, std::string_view modifiers, Atom atom,
                                              unsigned step_count) {
  std::array<char, 32> direction_letters{};
  std::size_t direction_count = 0;
  for (const char letter : modifiers) {
    const bool is_direction = is_vertical(letter) || is_horizontal(letter) || letter == 'h';
    if (is_direction && direction_count < direction_letters.size())
      direction_letters[direction_count++] = letter;
    else if (std::string_view("mceinpg").find(letter) == std::string_view::npos)
      return "its modifiers must be among f, b, l, r, v, s, h, m, c, e, i, n, p and g";
    else if (modifiers.find(letter) != modifiers.rfind(letter)) return "it repeats a modifier";
  }
  const auto has = [modifiers](char letter) {
    return modifiers.find(letter) != std::string_view::npos;
  };
  const auto headings =
      BetzaDirections({direction_letters.data(), direction_count}, atom.symmetry).get_headings();
  if (!headings)
    return "XBoard and Fairy-Stockfish disagree about its directions: write them out, as fWfF for "
           "fK";
  if (has('n') + has('p') + has('g') > 1) return "it may have only one of n, p and g";
  if (has('n') && std::max(atom.directions.vector[0], atom.directions.vector[1]) > 2)
    return "XBoard and Fairy-Stockfish disagree about what blocks it: use lame()";
  if (has('e') && !has('c')) return "e needs c, since a pawn captures en passant as it captures";

  Movement movement = leap(atom.directions.towards(*headings)).range(step_count);
  if (has('m') != has('c')) movement = has('m') ? movement.move_only() : movement.capture_only();
  if (has('i')) movement = movement.first_move_only();
  if (has('n')) movement = movement.lame();
  if (has('p')) movement = movement.hop();
  if (has('g')) movement = movement.hop_just_over();
  // A pair of letters leaves K or Q no orthogonal direction.
  if ((*headings & get_flat_headings(atom.directions == axes(1) ? AtomSymmetry::orthogonal
                                                                : atom.symmetry)) == 0)
    return "";
  if (has('e')) moves.en_passant_mask |= static_cast<std::uint16_t>(1U << moves.size());
  moves.push_back(movement);
  return "";
}

}  // namespace detail

/// Parses a string such as "fmWfcF" or "NN". An unsupported string makes the variant fail to
/// compile.
constexpr MoveSet betza(std::string_view notation) {
  MoveSet moves;
  for (detail::Cursor text(notation); !text.is_at_end() && !moves.has_betza_error;) {
    const std::size_t start = text.offset();
    while (detail::is_lower(text.peek())) text.take();
    const std::string_view modifiers = notation.substr(start, text.offset() - start);
    const char letter = text.take();
    const bool is_rider =
        letter == 'R' || letter == 'B' || letter == 'Q' || (letter != 'K' && text.accept(letter));
    const unsigned range = text.take_number(max_squares).value_or(is_rider ? 0 : 1);
    const std::string_view atoms = letter == 'K' || letter == 'Q' ? "WF"
                                   : letter == 'R'                ? "W"
                                   : letter == 'B'                ? "F"
                                                                  : std::string_view(&letter, 1);
    for (const char name : atoms) {
      auto atom = detail::get_betza_atom(name);
      if (atom && atoms.size() > 1) atom->symmetry = detail::AtomSymmetry::compound;
      const std::string_view error =
          atom ? detail::add_betza_movement(moves, modifiers, *atom,
                                            range == 0 ? max_squares : range)
               : "its atom must be one of WFDNAHCLZJGKQRB";
      if (error.empty()) continue;
      moves.has_betza_error = true;
      moves.betza_term = notation.substr(start, text.offset() - start);
      moves.betza_error = error;
    }
  }
  // With an `e` modifier in the string, a lame, non-capturing first move is the double step.
  for (Movement& movement : moves)
    if (moves.en_passant_mask != 0 && movement.first_move &&
        movement.blocking_rule == BlockingRule::lame && !movement.captures)
      movement = movement.double_step();
  return moves;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
