// Parses the Betza strings of a variant file. Their direction letters have Fairy-Stockfish's
// meaning, which differs from XBoard's in pieces/betza.hpp.
//
// Three extra atoms work in any dimension: `(1,2)` is every sign and permutation of a vector,
// `[0,1]` is one vector, and `{2-3}` is one step along each of two to three axes, where `*` is all
// axes. After a term, `@[1,2]` limits it to those one-based axes. `>`, `^` or `~` joins it to a
// next leg, which turns outwards, at a right angle or in any direction.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/pieces/betza.hpp>

#include <span>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct BetzaTerm {
  Movement movement;
  /// The modifier `i`: the term applies only from the double step region, and never captures.
  bool is_initial = false;
};

class IniBetzaParser {
 public:
  IniBetzaParser(std::string_view notation, bool is_hexagonal)
      : text_(notation), is_hexagonal_(is_hexagonal) {}

  Result<std::vector<BetzaTerm>> parse() {
    while (!text_.is_at_end() && error_.empty()) {
      const std::string_view start = text_.get_remaining();
      parse_legs();
      if (terms_.size() > MoveSet::capacity) error_ = "it gives the piece more than 16 movements";
      if (!error_.empty())
        return Error{Cause::piece,
                     0,
                     "Invalid Betza term ",
                     quote(start.substr(0, start.size() - text_.get_remaining().size())),
                     ": ",
                     error_,
                     '.'};
    }
    return terms_;
  }

 private:
  /// The first letter of a pair is the direction of the shorter leg, and the second that of the
  /// longer one. A single letter is doubled.
  using DirectionPair = std::pair<char, char>;

  static bool is_direction(char letter) {
    return is_vertical(letter) || is_horizontal(letter) || letter == 'h';
  }

  void parse_legs() {
    const std::size_t first = terms_.size();
    parse_term();
    constexpr std::string_view turn_symbols = ">^~";
    while (error_.empty() && turn_symbols.contains(text_.peek())) {
      const auto turn = static_cast<Turn>(turn_symbols.find(text_.take()));
      parse_term();
      if (error_.empty() && (terms_.size() != first + 2 || !modifiers_.empty()))
        error_ = "each leg must be one simple atom, and only the first may have modifiers";
      if (!error_.empty()) return;
      terms_[first].movement = terms_[first].movement.then(terms_.back().movement, turn);
      terms_.pop_back();
      if (terms_[first].movement.legs.has_overflowed()) error_ = "it has more than three legs";
      if (terms_[first].is_initial) error_ = "an initial move has one leg";
    }
  }

  void parse_axes(std::size_t first_term) {
    Vector numbers;
    unsigned axis_mask = 0;
    if (!text_.accept('[') || !parse_components(numbers) || !text_.accept(']') ||
        std::ranges::min(numbers.components) < 0 ||
        std::ranges::max(numbers.components) > int{max_axes})
      return void(error_ = "expected one-based axes such as @[1,2]");
    for (const int number : numbers.components) axis_mask |= 1U << number >> 1;
    for (BetzaTerm& term : std::span(terms_).subspan(first_term))
      term.movement.directions.axis_mask = axis_mask;
  }

  void parse_term() {
    const std::size_t first_term = terms_.size();
    modifiers_.clear();
    directions_.clear();
    while (is_lower(text_.peek()) && modifiers_.size() + directions_.size() < 32) {
      const char letter = text_.take();
      const char next = text_.peek();
      if (!is_direction(letter)) modifiers_ += letter;
      else if (is_direction(next) && (next == letter || letter == 'h' || next == 'h' ||
                                      is_vertical(letter) != is_vertical(next)))
        directions_.emplace_back(letter, text_.take());
      else directions_.emplace_back(letter, letter);
    }
    const char atom = text_.take();
    if (modifiers_.find_first_not_of("mcpgnie") != std::string::npos)
      error_ = "its modifiers must be among f, b, l, r, v, s, h, m, c, e, i, n, p and g";
    else if (atom == '(' || atom == '[' || atom == '{') parse_vector_atom(atom);
    else if (is_hexagonal_ && !directions_.empty())
      error_ = "on hexagons, direction letters apply only to a vector atom, such as f(1,2)";
    else parse_letter_atom(atom);
    if (error_.empty() && text_.accept('@')) parse_axes(first_term);
  }

  unsigned parse_range(bool is_rider) {
    const unsigned range = text_.take_number(max_squares).value_or(is_rider ? 0 : 1);
    return range == 0 ? max_squares : range;
  }

  void parse_letter_atom(char letter) {
    const bool is_compound = letter == 'K' || letter == 'Q';
    const bool is_doubled = letter != '\0' && text_.accept(letter);
    const unsigned range =
        parse_range(is_doubled || letter == 'R' || letter == 'B' || letter == 'Q');
    if (letter == 'K' && range == 1 && directions_.empty() && !has('n'))
      return add_term(axes(1, all_axes), range);
    std::vector<bool> is_pair_used(directions_.size());
    for (const char name : is_compound ? std::string("WF")
                                       : std::string(1, letter == 'R'   ? 'W'
                                                        : letter == 'B' ? 'F'
                                                                        : letter)) {
      const std::optional<Atom> atom = get_betza_atom(name);
      if (!atom)
        return void(error_ = "its atom must be one of WFDNAHCLZJGKQRB, or a vector in brackets");
      if (has('n') && (range != 1 || !std::string_view("DANZJ").contains(name)))
        error_ =
            "n applies only to the leaps D, A, N and Z; write another as a vector, such as n(1,3)";
      if ((has('p') || has('g')) &&
          (range < (has('g') ? max_squares : 2) || (name != 'W' && name != 'F')))
        error_ =
            "p and g apply only to R, B and Q, and g has no range; write another hopper as a "
            "vector, such as p(1,2)0";
      add_selected_vectors(atom->directions,
                           atom->symmetry == AtomSymmetry::orthogonal && !is_compound, range,
                           is_pair_used);
    }
    if (std::ranges::contains(is_pair_used, false))
      error_ = "a direction letter selects no direction";
  }

  /// Whether `letter` points along `axis` with this `sign`.
  static bool points_along(char letter, unsigned axis, int sign) {
    return axis == 1 ? letter == 'v' || letter == (sign > 0 ? 'f' : 'b')
                     : letter == 's' || letter == (sign > 0 ? 'r' : 'l');
  }

  static bool selects(DirectionPair pair, unsigned long_axis, int long_sign, int short_sign) {
    const auto [first, second] = pair;
    const bool is_clockwise = (long_axis == 1) == (long_sign == short_sign);
    if (first == 'h') return second == (is_clockwise ? 'r' : 'l');
    if (first == second) return points_along(first, long_axis, long_sign);
    if (is_two_sided(first)) return false;
    const bool is_on_short_side = points_along(first, 1 - long_axis, short_sign);
    return second == 'h' ? is_on_short_side || points_along(first, long_axis, long_sign)
                         : is_on_short_side && points_along(second, long_axis, long_sign);
  }

  /// With `splits_pairs`, each letter of a pair selects on its own.
  void add_selected_vectors(const Directions& atom, bool splits_pairs, unsigned range,
                            std::vector<bool>& is_pair_used) {
    if (directions_.empty()) return add_term(atom, range);
    Vector legs;
    atom.for_each_shape(2, [&](const Vector& shape) { legs = shape; });
    std::vector<Vector> vectors;
    Headings selected = 0;
    for (unsigned octant = 0; octant < 8; ++octant) {
      const unsigned long_axis = octant / 4;
      const int long_sign = (octant & 2) != 0 ? 1 : -1;
      const int short_sign = (octant & 1) != 0 ? 1 : -1;
      Vector vector;
      vector[long_axis] = long_sign * legs[0];
      vector[1 - long_axis] = short_sign * legs[1];
      for (std::size_t index = 0; index < directions_.size(); ++index) {
        const auto [first, second] = directions_[index];
        if (splits_pairs ? !points_along(first, long_axis, long_sign) &&
                               !points_along(second, long_axis, long_sign)
                         : !selects(directions_[index], long_axis, long_sign, short_sign))
          continue;
        is_pair_used[index] = true;
        if ((selected & get_heading(vector)) == 0) vectors.push_back(vector);
        selected |= get_heading(vector);
      }
    }
    if (vectors.size() == 1) add_term({Directions::Form::exact, vectors[0]}, range);
    else if (!vectors.empty()) add_term(atom.towards(selected), range);
  }

  void parse_vector_atom(char opening) {
    Directions directions{opening == '('   ? Directions::Form::gaps
                          : opening == '[' ? Directions::Form::exact
                                           : Directions::Form::axes};
    const bool is_valid = opening == '{' ? parse_axis_counts(directions)
                                         : parse_components(directions.vector) &&
                                               text_.accept(opening == '(' ? ')' : ']');
    if (!is_valid)
      return void(
          error_ =
              "expected a vector such as (1,2) or [0,-1], or axis counts such as {2} or {2-*}");
    Headings selected = directions_.empty() ? headings::any : 0;
    for (const auto& [first, second] : directions_) {
      for (const char letter : {first, second}) {
        if (letter != 'f' && letter != 'b' && letter != 's')
          error_ = "only the direction letters f, b and s apply to a vector";
        selected |= letter == 'f'   ? headings::forward
                    : letter == 'b' ? headings::backward
                                    : headings::sideways;
      }
    }
    add_term(directions.towards(selected), parse_range(false));
  }

  bool parse_components(Vector& vector) {
    for (unsigned axis = 0; axis == 0 || (axis < max_axes && text_.accept(',')); ++axis) {
      text_.skip_spaces();
      const int sign = text_.accept('-') ? -1 : 1;
      const auto length = text_.take_number(max_squares);
      if (!length) return false;
      vector[axis] = sign * static_cast<int>(*length);
    }
    return vector != Vector{};
  }

  bool parse_axis_counts(Directions& directions) {
    const auto take_count = [&] {
      return text_.accept('*') ? all_axes : text_.take_number(max_axes).value_or(0);
    };
    directions.min_axis_count = take_count();
    directions.max_axis_count = text_.accept('-') ? take_count() : directions.min_axis_count;
    return directions.min_axis_count != 0 &&
           directions.min_axis_count <= directions.max_axis_count && text_.accept('}');
  }

  bool has(char modifier) const { return modifiers_.contains(modifier); }

  void add_term(const Directions& directions, unsigned range) {
    Movement movement = leap(directions).range(range);
    if (has('i') && has('c')) error_ = "an initial move cannot capture";
    if (has('i') || (has('m') && !has('c'))) movement = movement.move_only();
    else if (has('c') && !has('m')) movement = movement.capture_only();
    if (has('n')) movement = movement.lame();
    if (has('p')) movement = movement.hop();
    if (has('g')) movement = movement.hop_just_over();
    terms_.push_back({movement, has('i')});
  }

  Cursor text_;
  bool is_hexagonal_;
  std::string modifiers_;
  std::vector<DirectionPair> directions_;
  std::vector<BetzaTerm> terms_;
  std::string_view error_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
