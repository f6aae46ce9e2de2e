// The history tables: butterfly, continuation and capture history for move ordering, and correction
// history for the static evaluation.
#pragma once

#include <anychess/core/config.hpp>
#include <anychess/detail/search/score.hpp>
#include <anychess/position/position.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// History-heuristic entry with a gravity update. The value stays in [-Limit, Limit].
template <int Limit>
class HistoryEntry {
 public:
  int get_value() const { return value_; }
  void update(int bonus) {
    bonus = std::clamp(bonus, -Limit / 4, Limit / 4);
    value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / Limit);
  }

 private:
  std::int16_t value_ = 0;
};

/// The bonus of a move that causes a cutoff at `depth`.
constexpr int get_history_bonus(int depth) { return std::min(200 * depth - 80, 1500); }

/// The features of a node that select its history entries.
template <class V>
class HistoryContext {
 public:
  /// The piece-to indices of the last two moves.
  using Continuations = std::array<unsigned, 2>;

  void reset(Continuations continuations) {
    continuations_ = continuations;
    has_threats_ = false;
  }

  const Continuations& get_continuations() const { return continuations_; }

  /// The squares that enemies attack in `position`, which is the node's. They are computed lazily.
  ANYCHESS_INLINE const typename V::Squares& get_threats(const Position<V>& position) {
    if (!has_threats_) compute_threats(position);
    return threats_;
  }

 private:
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN void compute_threats(const Position<V>& position) {
    threats_ = AttackQuery<V>::from_defender(position.setup(), position.turn())
                   .get_attacked_squares(position.occupied());
    has_threats_ = true;
  }

  Continuations continuations_{};
  bool has_threats_ = false;
  typename V::Squares threats_;
};

/// Scores quiet moves by origin, destination and the threats to both, and as continuations of the
/// last two moves. Scores captures by piece, destination and victim. On large boards several moves
/// share an entry, which keeps the tables within 3 MB.
template <class V>
class MoveHistory {
  static constexpr Capacity capacity = V::capacity;
  static constexpr unsigned piece_to_count =
      std::min(capacity.kind_count * capacity.player_count * capacity.square_count, 1021U);
  static constexpr unsigned butterfly_count =
      std::min(capacity.player_count * capacity.square_count * capacity.square_count, 65521U);

 public:
  /// For the null move, and for moves before the root.
  static constexpr unsigned no_piece_to = piece_to_count;

  /// An index for the piece and the destination of `move`.
  ANYCHESS_INLINE static unsigned get_piece_to_index(const Position<V>& position, Move move) {
    const bool is_drop = has_handler<V, EventType::generate> && move.type() == MoveType::drop;
    const Kind kind = is_drop ? move.dropped() : position.piece_on(move.from()).kind();
    return fold_index<piece_to_count, capacity.kind_count>(
        position.turn() * position.rules().kind_count + kind, move);
  }

  /// Returns a function that scores the quiet moves of `position`.
  ANYCHESS_INLINE auto make_scorer(const Position<V>& position, HistoryContext<V>& context) const {
    const auto& threats = context.get_threats(position);
    const Entry* const butterfly = butterfly_history_.data();
    const Entry* const last = continuation_history_[context.get_continuations()[0]].data();
    const Entry* const previous = continuation_history_[context.get_continuations()[1]].data();
    return [&position, &threats, butterfly, last, previous](Move move) ANYCHESS_INLINE {
      const unsigned piece_to = get_piece_to_index(position, move);
      return butterfly[get_butterfly_index(position, threats, move)].get_value() +
             last[piece_to].get_value() + previous[piece_to].get_value();
    };
  }

  ANYCHESS_INLINE int get_capture_score(const Position<V>& position, Move move) const {
    return capture_history_[get_capture_index(position, move)].get_value();
  }

  ANYCHESS_NOINLINE void update(const Position<V>& position, HistoryContext<V>& context, Move move,
                                int bonus) {
    if (position.is_capture(move))
      return capture_history_[get_capture_index(position, move)].update(bonus);
    butterfly_history_[get_butterfly_index(position, context.get_threats(position), move)].update(
        bonus);
    for (const unsigned earlier_index : context.get_continuations())
      continuation_history_[earlier_index][get_piece_to_index(position, move)].update(bonus);
  }

  void clear() {
    std::ranges::fill(butterfly_history_, Entry());
    std::ranges::fill(capture_history_, Entry());
    for (auto& row : continuation_history_) row.fill({});
  }

 private:
  using Entry = HistoryEntry<8192>;

  template <unsigned Count, unsigned PerPlayer>
  ANYCHESS_INLINE static unsigned fold_index(unsigned row, Move move) {
    const unsigned index = row * capacity.square_count + move.to();
    return capacity.player_count * PerPlayer * capacity.square_count > Count ? index % Count
                                                                             : index;
  }

  ANYCHESS_INLINE static unsigned get_butterfly_index(const Position<V>& position,
                                                      const typename V::Squares& threats,
                                                      Move move) {
    const Square from =
        has_handler<V, EventType::generate> ? move.from() % capacity.square_count : move.from();
    return 4 * fold_index<butterfly_count, capacity.square_count>(
                   position.turn() * capacity.square_count + from, move) +
           2 * unsigned{threats.contains(from)} + unsigned{threats.contains(move.to())};
  }

  ANYCHESS_INLINE static unsigned get_capture_index(const Position<V>& position, Move move) {
    const Piece victim = position.piece_on(move.to());
    return get_piece_to_index(position, move) * capacity.kind_count + (victim ? victim.kind() : 0);
  }

  std::vector<Entry> butterfly_history_ = std::vector<Entry>(std::size_t{4} * butterfly_count);
  std::vector<Entry> capture_history_ =
      std::vector<Entry>(std::size_t{piece_to_count} * capacity.kind_count);
  std::vector<std::array<Entry, piece_to_count>> continuation_history_{piece_to_count + 1};
};

/// The running error of the static evaluation, indexed by the pawn structure and by each player's
/// other pieces.
template <class V>
class CorrectionHistory {
 public:
  /// Also scales the result down as the halfmove clock grows, which favours progress for the side
  /// that is ahead.
  ANYCHESS_INLINE int correct(const Position<V>& position, int evaluation) const {
    const auto& rules = position.rules();
    int sum = 0;
    for (const unsigned index : get_indices(position)) sum += errors_[index].get_value();
    const int scale = 150 * static_cast<int>(rules.player_count);
    const int remaining_scale =
        scale - static_cast<int>(std::min(position.halfmove_clock(), 50 * rules.player_count));
    return std::clamp((evaluation + sum / 20) * remaining_scale / scale, -max_static_eval,
                      max_static_eval);
  }

  void update(const Position<V>& position, int error, int depth) {
    for (const unsigned index : get_indices(position)) errors_[index].update(error * depth / 4);
  }

  void clear() { std::ranges::fill(errors_, HistoryEntry<1024>()); }

 private:
  static constexpr unsigned index_bits = 15;

  using Indices = std::array<unsigned, V::capacity.player_count + 1>;

  ANYCHESS_INLINE static Indices get_indices(const Position<V>& position) {
    const auto pawns = position.board().pieces_of_kinds(position.rules().pawn_kinds);
    Indices indices{get_index(pawns, position.turn())};
    for (Player player = 0; player < V::capacity.player_count; ++player)
      indices[player + 1] = get_index(position.pieces_of(player) - pawns,
                                      position.turn() + (player + 1) * max_players);
    return indices;
  }

  ANYCHESS_INLINE static unsigned get_index(const typename V::Squares& squares,
                                            std::uint64_t hash) {
    for (unsigned word = 0; word < V::Squares::word_count; ++word)
      hash = (std::rotl(hash, 29) ^ squares.bits()[word]) * 0x9e3779b97f4a7c15;
    return static_cast<unsigned>(hash >> (64 - index_bits));
  }

  std::vector<HistoryEntry<1024>> errors_{std::size_t{1} << index_bits};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
