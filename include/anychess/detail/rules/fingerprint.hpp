// A hash of everything in a definition that affects play. Saved games, PGN and networks store it,
// so it is part of those formats: a new rule may enter it only where that rule is used.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/rules/variant.hpp>

#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class Fingerprint {
 public:
  ANYCHESS_COLD explicit Fingerprint(const Rules& rules) : rules_(rules) {
    add_board();
    for (const PlayerDefinition& player : rules_.players)
      add(player.letter, player.facing, player.team);
    for (Kind kind = 0; kind < rules_.pieces.size(); ++kind) add_piece(kind);
    const Castling& castling = rules_.castling;
    add(castling.king_steps, castling.shuffled, castling.extra_start_region, castling.king_letter,
        castling.is_short_by_distance, castling.king_files[0], castling.king_files[1]);
    const EndRules& ends = rules_.end_rules;
    add(rules_.no_moves, ends.move_count, ends.automatic_move_count, ends.max_counted_checks,
        ends.repetition_count, ends.automatic_repetition_count, ends.repetition_result,
        ends.perpetual_check_loses, ends.irreversible_pieces.value_or("?"));
    add(rules_.start);
    add_if_used("dropped king", castling.dropped_king_file);
    add_if_used("exclusive castling", castling.is_exclusive);
    add_if_used("move repetition", ends.move_repetition_loses);
    add_if_used("walls", rules_.walls);
    add_if_used("hexagons", rules_.board.is_hexagonal());
    add_if_used("partial stalemate", ends.has_partial_stalemate);
    add_if_used("transfer", rules_.transfer_axis);
    add_if_used("eliminated pieces", rules_.eliminated_pieces);
    add_if_used("turn increment", rules_.turns.increment);
    for (const unsigned move_count : rules_.turns.move_counts) add_if_used("turn", move_count);
    if (const PseudoRoyalty& royalty = rules_.pseudo_royalty; !royalty.pieces.empty())
      add(royalty.pieces, royalty.max_count, royalty.has_duple_check);
  }

  template <class Module>
  void add_module(const Module& parameters) {
    add(get_type_name<Module>());
    std::apply([&](const auto&... value) { add(value...); }, parameters.list_parameters());
  }

  /// A hook's code is not visible, so its name stands for it.
  template <class Hook>
  void add_hook(std::type_identity<Hook> /*hook*/) {
    add(hook_name<Hook>);
  }

  template <class Module, class Binding>
  void add_hook(std::type_identity<ModuleHook<Module, Binding>> /*hook*/) {
    add_module(Binding::parameters);
  }

  std::uint64_t get_hash() const { return hash_; }

  /// Sixteen hexadecimal digits.
  std::string to_string() const {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[hash_ >> shift & 15];
    return digits;
  }

 private:
  template <class... T>
  void add(const T&... value) {
    (add_value(value), ...);
  }

  /// Adds nothing if `value` is the default of its type.
  template <class T>
  void add_if_used(std::string_view name, const T& value) {
    if (value != T{}) add(name, value);
  }

  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void add_value(T value) {
    hash_ = Random(hash_ ^ static_cast<std::uint64_t>(value)).next();
  }

  void add_value(std::string_view text) {
    add(text.size());
    for (const char c : text) add(c);
  }

  void add_value(const Region& region) {
    for (Player player = 0; region != everywhere && player < rules_.players.size(); ++player)
      for (Square square = 0; region != nowhere && square < rules_.board.size(); ++square)
        add(rules_.is_in_region(square, region, player));
    add(region == nowhere);
  }

  template <class T>
  void add_value(const std::array<T, max_players>& values) {
    for (Player player = 0; player < rules_.players.size(); ++player) add(values[player]);
  }

  /// `T` has two members.
  template <class T, unsigned Capacity>
  void add_value(const StaticVector<T, Capacity>& pairs) {
    for (const auto& [first, second] : pairs) add(first, second);
  }

  void add_board() {
    const Grid& board = rules_.board;
    for (unsigned axis = 0; axis < board.dimensions(); ++axis)
      add(board.extent(axis), board.wraps(axis));
    for (Square square = 0; square < board.size(); ++square)
      if (!board.contains(square)) add(square);
  }

  void add_directions(const Directions& directions) {
    add(directions.form, directions.min_axis_count, directions.max_axis_count, directions.headings);
    for (unsigned axis = 0; axis < rules_.board.dimensions(); ++axis) add(directions.vector[axis]);
    add_if_used("axes", ~directions.axis_mask);
  }

  void add_piece(Kind kind) {
    const PieceType& piece = rules_.pieces[kind];
    add(piece.letter, piece.role, piece.zone, piece.promotion_zone);
    add_if_used("optional promotion", piece.optional_promotion_zone);
    add_if_used("promotion on leaving", piece.promotes_on_leaving);
    add_if_used("promotion by capture", piece.promotes_only_by_capture);
    add_if_used("occupies promotion zone", piece.may_occupy_promotion_zone);
    add_if_used("declines en passant", piece.declines_promotion_en_passant);
    add_if_used("promotion limit", piece.promotion_limit);
    add_if_used("base", piece.base_letter);
    add_if_used("move letter", piece.move_letter);
    for (Player player = 0; player < rules_.players.size(); ++player) {
      add(player);
      for (const Kind choice : rules_.get_promotion_choices(kind, player))
        add(rules_.pieces[choice].letter);
    }
    for (const Movement& movement : piece.moves) {
      add_directions(movement.directions);
      for (const Leg& leg : movement.legs) {
        add(std::string_view("leg"), leg.max_step_count, leg.turn);
        add_directions(leg.directions);
      }
      add(movement.max_step_count, movement.blocking_rule, movement.moves, movement.captures,
          movement.checks, movement.first_move, movement.allows_en_passant,
          movement.captures_en_passant, movement.origin_region, movement.destination_region);
      add_if_used("avoids peers", movement.avoids_peers);
    }
  }

  const Rules& rules_;
  std::uint64_t hash_ = 0;
};

template <class V>
std::uint64_t compute_fingerprint([[maybe_unused]] const RulesOf<V>& rules) {
  if constexpr (RulesOf<V>::is_static) {
    Fingerprint fingerprint(V::rules);
    [&]<class... Hook>(std::type_identity<Hooks<Hook...>>) {
      (fingerprint.add_hook(std::type_identity<Hook>()), ...);
    }(std::type_identity<typename V::Hooks>());
    return fingerprint.get_hash();
  } else {
    return rules.fingerprint;
  }
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
