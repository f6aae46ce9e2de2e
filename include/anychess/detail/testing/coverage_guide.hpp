// Counts the rules that games use, and generates games for the rules that have not occurred.
#pragma once

#include <anychess/detail/testing/rule_probes.hpp>
#include <anychess/testing/coverage.hpp>
#include <anychess/testing/random_games.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class CoverageGuide {
  using Playout = testing::Playout<V>;

 public:
  explicit CoverageGuide(const RulesOf<V>& rules = get_static_rules<V>())
      : rules_(rules), probes_(RuleProbes<V>::list(rules)) {
    for (const RuleProbe<V>& probe : probes_) coverage_.rules.push_back({probe.name});
  }

  const testing::Coverage& get_coverage() const { return coverage_; }

  /// Requires a playout that satisfies the laws.
  void count_rules(const Playout& playout) {
    Game<V> game(playout.start);
    for (const Move move : playout.moves) {
      const Position<V> before = game.position();
      const Status previous_status = game.outcome().status;
      (void)game.play(move);
      const Outcome outcome = game.outcome();
      for (std::size_t index = 0; index < probes_.size(); ++index)
        if ((outcome.status != previous_status || !probes_[index].name.starts_with("ending")) &&
            probes_[index].matches(before, move, game))
          ++coverage_.rules[index].count;
      if (outcome.status != previous_status && is_unlisted(outcome.status)) count_ending(outcome);
    }
  }

  /// The rules that have not occurred, as indices.
  std::vector<std::size_t> list_targets() const {
    std::vector<std::size_t> targets;
    for (std::size_t index = 0; index < probes_.size(); ++index)
      if (coverage_.rules[index].count == 0) targets.push_back(index);
    return targets;
  }

  /// Searches for a game of at most `max_plies` that uses rule `target`, unless it has occurred.
  /// The search tries about `move_budget` moves.
  std::optional<Playout> find_playout(std::size_t target, std::size_t max_plies,
                                      std::size_t move_budget, Random& random) {
    if (coverage_.rules[target].count != 0) return std::nullopt;
    const RuleProbe<V>& probe = probes_[target];
    for (tried_move_count_ = 0; tried_move_count_ < move_budget; ++tried_move_count_) {
      Game<V> game(make_start(probe, random));
      while (game.history().size() < max_plies && tried_move_count_ < move_budget) {
        MoveList<V> moves = game.legal_moves();
        std::ranges::sort(moves);
        if (play_matching_move(game, moves, probe, random))
          return finish_playout(game, max_plies, random);
        const Move move =
            moves.empty() ? Move{} : choose_preparing_move(game, moves, probe.precondition, random);
        if (!game.play(move)) break;
      }
    }
    return std::nullopt;
  }

 private:
  /// The number of plies after which the search abandons a start position, and that follow a found
  /// move.
  std::size_t get_short_game_plies() const { return 2 * rules_.player_count; }

  /// Whether `RuleProbes` cannot infer from the rules that a variant has this ending.
  bool is_unlisted(Status status) const {
    return status == Status::variant_win || status == Status::variant_draw ||
           status == Status::insufficient_material ||
           (status == Status::king_captured && rules_.player_count == 2);
  }

  void count_ending(const Outcome& outcome) {
    const std::string name = "ending by " + std::string(outcome.reason);
    auto& counts = coverage_.rules;
    const auto found = std::ranges::find(counts, name, &testing::RuleCount::name);
    if (found == counts.end()) counts.push_back({name, 1});
    else ++found->count;
  }

  /// Endings require few pieces, so two start positions in three have most of them removed: from
  /// every side, or from all but the player to move.
  Position<V> make_start(const RuleProbe<V>& probe, Random& random) const {
    const Position<V> scattered = testing::scattered_position<V>(random, rules_);
    Setup<V> setup = scattered.setup();
    const std::array removable{typename V::Squares(), scattered.occupied(),
                               scattered.board().enemies_of(scattered.turn())};
    for (const Square square : random.choose_element(removable) - scattered.board().kings())
      if (random.next_below(8) != 0) (void)setup.board.put(square, {});
    if (probe.precondition == Precondition::high_clock)
      setup.halfmove_clock = probe.clock_limit - 1;
    const auto start = Position<V>::from_setup(setup);
    return start ? *start : scattered;
  }

  bool play_matching_move(Game<V>& game, const MoveList<V>& moves, const RuleProbe<V>& probe,
                          Random& random) {
    const Position<V> before = game.position();
    const std::size_t offset = moves.empty() ? 0 : random.next_below(moves.size());
    for (std::size_t index = 0; index < moves.size(); ++index, ++tried_move_count_) {
      const Move move = moves[(offset + index) % moves.size()];
      if (!game.play(move)) continue;
      if (probe.matches(before, move, game)) return true;
      (void)game.undo();
    }
    return false;
  }

  /// The null move abandons the game.
  Move choose_preparing_move(const Game<V>& game, const MoveList<V>& moves,
                             Precondition precondition, Random& random) const {
    const auto history = game.history();
    if (precondition == Precondition::repetition && history.size() >= rules_.player_count) {
      const Move previous = history[history.size() - rules_.player_count].move;
      return previous.type() == MoveType::normal ? Move(previous.to(), previous.from()) : Move{};
    }
    if (history.size() >= get_short_game_plies()) return {};
    if (precondition == Precondition::double_step)
      for (const Move move : moves)
        if (get_piece_move(game.position().setup(), move).type() == MoveType::double_step &&
            game.position().after(move).en_passant(game.turn()))
          return move;
    return random.choose_element(moves);
  }

  Playout finish_playout(const Game<V>& game, std::size_t max_plies, Random& random) const {
    Playout playout{game.position_after(0), {}};
    for (const Step& step : game.history()) playout.moves.push_back(step.move);
    const Playout continuation = testing::random_playout(
        game.position(), std::min(get_short_game_plies(), max_plies - playout.moves.size()),
        random);
    playout.moves.insert(playout.moves.end(), continuation.moves.begin(), continuation.moves.end());
    return playout;
  }

  const RulesOf<V>& rules_;
  std::vector<RuleProbe<V>> probes_;
  /// Its first rules are those of `probes_`.
  testing::Coverage coverage_;
  std::size_t tried_move_count_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
