// What the rule modules share.
//
// A module is a struct of parameters, with:
// - `validate(rules)`, which returns an error message or an empty one;
// - `describe(rules)`, which returns its rule in English;
// - `list_parameters()`, a tuple of the members that affect play;
// - `Compiled<capacity>`, which is constructed from the parameters and the rules;
// - a specialisation of `ModuleHook`, which has its state and its handlers.
#pragma once

#include <anychess/detail/rules/prose.hpp>
#include <anychess/rules/variant.hpp>

#include <array>
#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <tuple>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct PieceValue {
  char letter = '?';
  int points = 0;
};

using PieceValues = StaticVector<PieceValue, max_kinds>;

/// One value for all players, or one for each in turn order.
template <class T>
struct PerPlayer : std::array<T, max_players> {
  constexpr PerPlayer() : std::array<T, max_players>{} {}
  template <std::convertible_to<T> Value>
  constexpr PerPlayer(Value value)
      : std::array<T, max_players>{T(value), T(value), T(value), T(value)} {}
  constexpr PerPlayer(T first, T second, T third = {}, T fourth = {})
      : std::array<T, max_players>{first, second, third, fourth} {}
};

namespace detail {

/// The `Compiled` form of a module that derives nothing from its parameters.
template <class Module>
struct CopiedParameters : Module {
  constexpr CopiedParameters(const Module& parameters, const Rules& /*rules*/)
      : Module(parameters) {}
};

/// The pieces of all players that have one of `letters`, all of which the variant must have.
template <class Position>
typename Position::Squares get_pieces(const Position& position, std::string_view letters) {
  typename Position::Squares pieces;
  for (const char letter : letters)
    pieces |= position.board().pieces_of_kinds(
        position.rules().same_letter_kinds[position.rules().kind_of(letter)]);
  return pieces;
}

/// The pieces of the team of `player`.
template <class Position>
typename Position::Squares get_team_pieces(const Position& position, Player player) {
  return position.board().get_pieces() - position.board().enemies_of(player);
}

/// The first error of several, or an empty message.
constexpr Message get_first_error(std::initializer_list<Message> errors) {
  for (const Message& error : errors)
    if (!error.empty()) return error;
  return {};
}

/// `member` is the name of the parameter that holds `region`.
constexpr Message validate_named_region(const Rules& rules, std::string_view member,
                                        const Region& region) {
  const Message error = validate_region(rules, region);
  return error.empty() ? error : make_message(member, error);
}

constexpr Message require(bool condition, std::string_view requirement) {
  return condition ? Message() : make_message("it needs ", requirement);
}

/// For a rule that assumes one move in each turn.
constexpr Message require_single_moves(const Rules& rules) {
  return require(!rules.has_turn_schedule(), "one move in each turn");
}

/// For a rule that is defined for two players on a flat board, with these pieces.
constexpr Message validate_home_game(const Rules& rules, std::string_view letters) {
  if (rules.board.is_hexagonal() || rules.has_turn_schedule())
    return make_message("it needs a board of squares and one move in each turn");
  if (rules.players.size() != 2 || rules.board.dimensions() != 2 || rules.board.wraps())
    return make_message("it needs two players and a two-dimensional board that does not wrap");
  return validate_piece_letters(rules, "the rule", letters);
}

constexpr Message validate_piece_values(const Rules& rules, const PieceValues& values) {
  for (const PieceValue& value : values)
    if (const Message error = validate_piece_letters(rules, "values", {&value.letter, 1});
        !error.empty())
      return error;
  return {};
}

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
