// Staged move ordering. Each stage generates its moves only when it is reached.
#pragma once

#include <anychess/detail/search/history.hpp>
#include <anychess/detail/search/see.hpp>
#include <anychess/rules/move.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A max-priority queue of moves. Ties are broken by move value, so the order is independent of the
/// generator's.
class MoveQueue {
 public:
  /// `get_score(move)` returns a pair: whether to include the move, and its score.
  template <class List, class GetScore>
  ANYCHESS_INLINE void assign(const List& moves, GetScore get_score) {
    if (moves.size() + block_size > items_.size()) [[unlikely]]
      items_.resize(2 * (moves.size() + block_size));
    std::int64_t* end = items_.data();
    for (const Move move : moves) {
      const auto [is_included, score] = get_score(move);
      *end = score * (std::int64_t{1} << 32) + move.bits();
      end += is_included;
    }
    std::fill_n(end, block_size, INT64_MIN);
    remaining_count_ = size_ = static_cast<std::size_t>(end - items_.data());
    last_ = INT64_MAX;
    if (size_ > max_scan_size) std::sort(items_.data(), end);
  }

  bool empty() const { return remaining_count_ == 0; }
  /// The score of the move that `pop` returned last.
  int get_last_score() const { return static_cast<int>(last_ >> 32); }

  /// Most nodes use only one or two moves, so a branch-free selection scan is faster than a sort.
  ANYCHESS_INLINE Move pop() {
    --remaining_count_;
    last_ = size_ > max_scan_size ? items_[remaining_count_] : find_max_below(last_);
    return Move::from_bits(static_cast<std::uint32_t>(last_));
  }

 private:
  static constexpr std::size_t block_size = 8;
  static constexpr std::size_t max_scan_size = 96;

  ANYCHESS_INLINE std::int64_t find_max_below(std::int64_t limit) const {
    std::array<std::int64_t, block_size> lane_maxima;
    lane_maxima.fill(INT64_MIN);
    for (const std::int64_t* item = items_.data(); item < items_.data() + size_; item += block_size)
      for (std::size_t i = 0; i < block_size; ++i)
        lane_maxima[i] = std::max(lane_maxima[i], item[i] < limit ? item[i] : INT64_MIN);
    std::int64_t maximum = INT64_MIN;
    for (const std::int64_t lane_maximum : lane_maxima) maximum = std::max(maximum, lane_maximum);
    return maximum;
  }

  std::vector<std::int64_t> items_;
  std::size_t size_ = 0;
  std::size_t remaining_count_ = 0;
  std::int64_t last_ = 0;
};

/// One thread's move-ordering state.
template <class V>
struct MoveOrdering {
  StaticExchangeEvaluator<V> see;
  MoveHistory<V> history{};
  /// Whether `Idea::checks` is enabled.
  bool prefers_checks = true;
};

/// A picker's storage, which each ply reuses.
struct PickerBuffers {
  MoveQueue queue;
  std::vector<Move> bad_captures;
};

/// The order is: the TT move; good captures, by MVV-LVA and history; quiet checks that lose no
/// material; other quiet moves, by history; and bad captures. Where checks are counted, every check
/// is good.
template <class V>
class MovePicker {
 public:
  enum Stage : std::uint8_t { tt_move, generate_captures, good_captures, quiets, bad_captures };

  /// `first` is the TT move, which may be any value.
  MovePicker(const Position<V>& position, const MoveOrdering<V>& ordering, PickerBuffers& buffers,
             Move first, HistoryContext<V>& history_context)
      : position_(position),
        ordering_(ordering),
        buffers_(buffers),
        tt_move_(first),
        history_context_(history_context) {}

  void skip_quiets() { includes_quiets_ = false; }
  /// Keeps the quiet moves for which `is_quiet_check` holds.
  void skip_ordinary_quiets() { min_quiet_score_ = check_bonus / 2; }
  void skip_bad_captures() { includes_bad_captures_ = false; }
  /// Whether the last move was a capture that loses material.
  bool is_bad_capture() const { return stage_ == bad_captures; }
  /// Whether the last move was a quiet move or a drop that gives a good, direct check.
  bool is_quiet_check() const {
    return stage_ == quiets && buffers_.queue.get_last_score() >= check_bonus / 2;
  }

  /// Whether the legal `move` gives a check that counts towards a win.
  bool is_counted_check(Move move) const {
    return counts_checks<V>(position_.rules()) && ordering_.prefers_checks &&
           position_.gives_check(move);
  }

  /// Returns the null move after the last.
  ANYCHESS_NOINLINE Move next() {
    switch (stage_) {
      case tt_move:
        stage_ = generate_captures;
        if (tt_move_ != Move{} && position_.is_legal(tt_move_) &&
            (includes_quiets_ || position_.is_capture(tt_move_)))
          return tt_move_;
        [[fallthrough]];
      case generate_captures:
        queue_captures();
        stage_ = good_captures;
        [[fallthrough]];
      case good_captures:
        while (!buffers_.queue.empty()) {
          const Move move = buffers_.queue.pop();
          if (ordering_.see.see_ge(position_, move, -even_trade_margin) || is_counted_check(move))
            return move;
          buffers_.bad_captures.push_back(move);
        }

        if (includes_quiets_) queue_quiets();
        stage_ = quiets;
        [[fallthrough]];
      case quiets:
        if (includes_quiets_ && !buffers_.queue.empty())
          if (const Move move = buffers_.queue.pop();
              buffers_.queue.get_last_score() >= min_quiet_score_)
            return move;
        stage_ = bad_captures;
        [[fallthrough]];
      default:
        return includes_bad_captures_ && bad_capture_index_ < buffers_.bad_captures.size()
                   ? buffers_.bad_captures[bad_capture_index_++]
                   : Move{};
    }
  }

 private:
  /// The SEE loss that still counts as an even trade, in centipawns.
  static constexpr int even_trade_margin = 40;
  /// It exceeds twice any other score of a quiet move.
  static constexpr int check_bonus = 1 << 28;

  ANYCHESS_NOINLINE void queue_captures() {
    const MoveList<V> moves = position_.legal_captures();
    buffers_.bad_captures.clear();
    buffers_.queue.assign(moves, [&](Move move) ANYCHESS_INLINE {
      return std::pair(move != tt_move_,
                       16 * ordering_.see.get_gain(position_, move) +
                           ordering_.history.get_capture_score(position_, move) / 2 -
                           ordering_.see.get_value_on(position_, move.from()));
    });
  }

  ANYCHESS_NOINLINE void queue_quiets() {
    const auto get_history_score = ordering_.history.make_scorer(position_, history_context_);
    const auto check_squares = get_check_squares();
    const auto get_score = [&](Move move, Kind kind) ANYCHESS_INLINE {
      const bool is_good_check = check_squares[kind].contains(move.to()) &&
                                 (counts_checks<V>(position_.rules()) ||
                                  ordering_.see.see_ge(position_, move, -even_trade_margin));
      return get_history_score(move) + (is_good_check ? check_bonus : 0);
    };
    buffers_.queue.assign(
        position_.legal_moves(), [&, first = tt_move_](Move move) ANYCHESS_INLINE {
          if (has_handler<V, EventType::generate> && move.type() == MoveType::drop)
            return std::pair(move != first, get_score(move, move.dropped()));
          if (move.is_simple()) [[likely]]
            return position_.piece_on(move.to())
                       ? std::pair(false, 0)
                       : std::pair(move != first,
                                   get_score(move, position_.piece_on(move.from()).kind()));
          if (position_.is_capture(move)) return std::pair(false, 0);
          if (!move.promotes()) return std::pair(move != first, get_history_score(move));
          return std::pair(move != first, get_score(move, move.promotion()) +
                                              64 * (ordering_.see.get_gain(position_, move) - 400));
        });
  }

  /// For each kind, the squares on which it would check the next player's king.
  ANYCHESS_INLINE std::array<typename V::Squares, V::capacity.kind_count> get_check_squares()
      const {
    const auto& rules = position_.rules();
    const Player next = (position_.turn() + 1) % rules.player_count;
    const Square king_square = position_.king_of(next);
    if (!ordering_.prefers_checks || king_square == no_square ||
        position_.are_allies(position_.turn(), next))
      return {};
    return get_tables(rules).get_check_squares(position_.turn(), king_square, position_.occupied());
  }

  const Position<V>& position_;
  const MoveOrdering<V>& ordering_;
  PickerBuffers& buffers_;
  Move tt_move_;
  HistoryContext<V>& history_context_;
  Stage stage_ = tt_move;
  bool includes_quiets_ = true;
  int min_quiet_score_ = INT_MIN;
  bool includes_bad_captures_ = true;
  std::size_t bad_capture_index_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
