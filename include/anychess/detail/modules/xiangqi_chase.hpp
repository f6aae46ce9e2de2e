// Which xiangqi moves chase a piece, by the Asian Xiangqi Federation's rules as pychess.org applies
// them. A chase is a new threat to capture a piece that is unprotected or worth more than its
// attacker.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/rules/variant.hpp>

#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class Event>
class ChaseDetector {
  using V = typename Event::Variant;
  using Squares = typename V::Squares;
  using State = std::remove_cvref_t<decltype(std::declval<Event>().position)>;

 public:
  explicit ChaseDetector(const Event& event)
      : event_(event),
        position_(event.position),
        chaser_(event.mover),
        defender_(event.mover ^ 1),
        occupied_(position_.occupied()),
        blockers_(get_king_blockers(position_, defender_)),
        pinned_(blockers_ | get_general_file_pins()),
        targets_(get_targets()) {}

  Squares find_chased_pieces() const {
    Squares chased;
    for (const Square from : position_.pieces_of(chaser_) - get_pieces("KP"))
      chased |= filter_threats(from, get_new_attacks(from) & targets_);
    for (const Square square : blockers_ - get_king_blockers(event_.previous, defender_))
      chased |= position_.piece_on(square).owner() == defender_
                    ? find_unprotected_by_pin(square)
                    : find_discovered_check_captures(square);
    return chased;
  }

 private:
  int get_file(Square square) const { return event_.get_coordinates(square)[0]; }

  Squares get_pieces(std::string_view letters) const {
    return detail::get_pieces(position_, letters);
  }

  Squares get_attacks(Square from, const Squares& occupied) const {
    return event_.get_attacks(position_.piece_on(from), from, occupied);
  }

  /// The squares on the rank and the file of `from`, up to the first blocker in `occupied`.
  Squares get_lines(Square from, const Squares& occupied = {}) const {
    return event_.get_attacks(Piece(white, event_.rules.kind_of('R')), from, occupied);
  }

  Squares get_attackers(Square square, Player player, const Squares& occupied) const {
    Squares attackers;
    for (const Square from : position_.pieces_of(player))
      if (get_attacks(from, occupied).contains(square)) attackers.insert(from);
    return attackers;
  }

  /// The pieces of either player whose removal discovers an attack on the general of `player`.
  Squares get_king_blockers(const State& position, Player player) const {
    const Square general = position.king_of(player);
    const Squares occupied = position.occupied();
    const Squares candidates = (get_lines(general) | event_.around(general)) & occupied;
    Squares blockers;
    for (const Square from : position.pieces_of(player ^ 1)) {
      const auto gives_check = [&](const Squares& occupancy) {
        return event_.get_attacks(position.piece_on(from), from, occupancy).contains(general);
      };
      if ((!candidates.contains(from) && !gives_check({})) || gives_check(occupied)) continue;
      for (const Square square : candidates)
        if (gives_check(occupied - Squares::of(square))) blockers.insert(square);
    }
    return blockers;
  }

  /// If the generals share a file, the defender's only other piece on it counts as pinned.
  Squares get_general_file_pins() const {
    const int file = get_file(position_.king_of(chaser_));
    if (get_file(position_.king_of(defender_)) != file) return {};
    Squares pieces;
    for (const Square square : position_.pieces_of(defender_) - get_pieces("K"))
      if (get_file(square) == file) pieces.insert(square);
    return pieces.has_multiple() ? Squares() : pieces;
  }

  /// The general, and soldiers that have not crossed the river, may be attacked indefinitely.
  Squares get_targets() const {
    Squares targets = position_.pieces_of(defender_) - get_pieces("K");
    for (const Square square : targets& get_pieces("P"))
      if (event_.rules.is_in_region(square, ranks(1, 5), defender_)) targets.erase(square);
    return targets;
  }

  /// The attacks of the piece on `from` that the move has created or discovered.
  Squares get_new_attacks(Square from) const {
    const Squares attacks = get_attacks(from, occupied_);
    const Squares discovered = attacks - get_attacks(from, event_.previous.occupied());
    if (from != event_.move.to()) return discovered;
    if (!get_pieces("RC").contains(from)) return attacks;
    return discovered | (attacks - get_lines(event_.move.from()) - Squares::of(event_.move.from()));
  }

  /// The subset of `attacked` that the piece on `from` chases.
  Squares filter_threats(Square from, const Squares& attacked) const {
    Squares chased = attacked & (get_pieces("NC").contains(from)   ? get_pieces("R")
                                 : get_pieces("AB").contains(from) ? get_pieces("RNC")
                                                                   : Squares());
    for (const Square square : attacked - chased)
      if (!is_exchange_offer(from, square) && !is_protected(square, from)) chased.insert(square);
    return chased;
  }

  /// Whether the piece on `square` is of its attacker's kind, and could capture it first.
  bool is_exchange_offer(Square attacker, Square square) const {
    if (position_.piece_on(square).kind() != position_.piece_on(attacker).kind()) return false;
    const bool is_obstructed_horse =
        get_pieces("N").contains(attacker) &&
        ((event_.around(attacker) - get_lines(attacker)) & occupied_).any();
    return is_obstructed_horse ? get_attacks(square, occupied_).contains(attacker)
                               : !pinned_.contains(square);
  }

  /// Whether the defender can recapture on `square` after `attacker` has captured there.
  bool is_protected(Square square, Square attacker) const {
    const Squares occupied = occupied_ - Squares::of(attacker);
    Squares protectors = get_attackers(square, defender_, occupied) - pinned_;
    if (get_lines(position_.king_of(chaser_), occupied).contains(square))
      protectors -= get_pieces("K");
    return protectors.any();
  }

  /// The attacked pieces that the newly pinned piece on `pinned_square` no longer protects.
  Squares find_unprotected_by_pin(Square pinned_square) const {
    Squares chased;
    for (const Square square : get_attacks(pinned_square, occupied_) & targets_)
      if ((get_attackers(square, chaser_, occupied_) - get_king_blockers(position_, chaser_)).any())
        chased.insert(square);
    return chased;
  }

  /// The pieces that the piece on `from` can now capture with a discovered check, unless the
  /// general recaptures.
  Squares find_discovered_check_captures(Square from) const {
    const Square general = position_.king_of(defender_);
    const Squares occupied = occupied_ - Squares::of(from) - Squares::of(general);
    Squares chased = get_attacks(from, occupied_) & position_.pieces_of(defender_);
    for (const Square square : chased& get_attacks(general, occupied_))
      if ((get_attackers(square, chaser_, occupied) - Squares::of(from)).empty())
        chased.erase(square);
    return chased;
  }

  const Event& event_;
  const State& position_;
  Player chaser_;
  Player defender_;
  Squares occupied_;
  /// The king blockers of the defender's general.
  Squares blockers_;
  Squares pinned_;
  /// The defender's pieces that can be chased.
  Squares targets_;
};

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
