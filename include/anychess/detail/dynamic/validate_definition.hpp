// Validates a `VariantDefinition`, except for its start positions.
#pragma once

#include <anychess/detail/attacks/kindergarten_table.hpp>
#include <anychess/dynamic/definition.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr std::uint64_t max_table_entry_count = 32'000'000;
inline constexpr std::size_t max_start_count = 100'000;

/// An upper bound on the size of the attack tables, which also bounds the time to validate the
/// movements. It requires only a valid board.
inline std::uint64_t estimate_table_entries(const Rules& rules) {
  const Grid& board = rules.board;
  const auto max_extent =
      static_cast<unsigned>(*std::ranges::max_element(board.extents().components));
  // A large board also has a bitboard for each square.
  const std::uint64_t set_cost = board.size() > 512 ? 128 : 0;
  std::vector<const Movement*> counted;
  std::uint64_t total = 0;
  for (const PieceType& piece : rules.pieces) {
    for (const Movement& movement : piece.moves) {
      if (piece.zone == everywhere && std::ranges::any_of(counted, [&](const Movement* other) {
            return can_share_table(*other, movement);
          }))
        continue;
      counted.push_back(&movement);
      std::uint64_t entry_count = set_cost;
      movement.directions.for_each_shape(board, [&](const Vector& shape) {
        const auto length = static_cast<unsigned>(std::clamp(shape[0], 1, int{max_squares}));
        const unsigned step_count =
            std::min(movement.max_step_count,
                     board.wraps() ? get_max_line_length(board) : max_extent / length / 2 + 1);
        const std::uint64_t vector_count =
            std::min(movement.directions.count_vectors(shape, board), max_table_entry_count);
        entry_count +=
            vector_count * step_count * (movement.blocking_rule == BlockingRule::lame ? length : 1);
      });
      if (movement.is_bent())
        entry_count = set_cost + static_cast<std::uint64_t>(std::min<double>(
                                     estimate_path_steps(board, movement), max_table_entry_count));
      const bool is_shared = MovementGroup{movement.to(piece.zone)}.is_player_independent();
      total += std::min(entry_count, max_table_entry_count) * board.size() *
               (is_shared ? 1 : rules.players.size());
    }
  }
  return total;
}

inline Message validate_table_size(const Rules& rules) {
  const std::uint64_t entry_count = estimate_table_entries(rules);
  return entry_count <= max_table_entry_count
             ? Message()
             : make_message("The pieces need about ", entry_count,
                            " attack table entries; the limit is ", max_table_entry_count, '.');
}

inline Message validate_group_count(const Rules& rules) {
  return compute_movement_groups(rules).has_overflowed()
             ? make_message("The pieces have more than 64 different movements between them.")
             : Message();
}

/// A name is used in file names, UCI options and PGN tags.
constexpr bool is_valid_variant_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 && std::ranges::all_of(name, [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("-_+.").contains(c);
  });
}

/// A static variant's modules check this at compile time.
inline Message validate_module_combination(const VariantDefinition& definition) {
  if (!definition.has_module<Pockets>() &&
      (definition.has_module<Gating>() || definition.has_module<ForcedDrop>()))
    return make_message(definition.has_module<Gating>() ? "Gating" : "ForcedDrop",
                        ": it needs the module Pockets.");
  if (definition.has_module<Bikjang>() && !definition.has_module<Passing>())
    return make_message("Bikjang: it needs the module Passing.");
  if (definition.has_module<Gating>() && definition.has_module<OpeningLeaps>())
    return make_message("OpeningLeaps: it cannot be combined with Gating.");
  return {};
}

/// An empty message means that `definition` is valid.
inline Message validate_definition(const VariantDefinition& definition) {
  const Rules& rules = definition.rules;
  if (!is_valid_variant_name(definition.name))
    return make_message("The name ", quote(definition.name),
                        " needs 1 to 64 letters, digits or characters from '-_+.'.");
  if (definition.start_fens.size() > max_start_count)
    return make_message("There are more than ", max_start_count, " start positions.");
  for (const auto validate : {validate_board, validate_players, validate_table_size, validate_rules,
                              validate_group_count})
    if (const Message error = validate(rules); !error.empty()) return error;
  Message error = validate_letters({.rules = &rules,
                                    .other_letters = definition.other_letters,
                                    .san_letters = definition.san_letters});
  definition.for_each_module([&]<class Module>(const Module& parameters) {
    if (const Message module_error = parameters.validate(rules);
        error.empty() && !module_error.empty())
      error = make_message(get_type_name<Module>(), ": ", module_error, '.');
  });
  if (error.empty()) error = validate_module_combination(definition);
  if (error.empty() && definition.reads_wxf &&
      (!validate_home_game(rules, "").empty() || rules.board.extent(0) > 9))
    return make_message("WXF notation needs two players on a flat board of at most nine files.");
  return error;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
