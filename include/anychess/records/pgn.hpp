// Parses, validates and writes games in PGN and PGN4. docs/records.md is the guide.
#pragma once

#include <anychess/detail/pgn/rank_numbering.hpp>
#include <anychess/detail/pgn/replayer.hpp>
#include <anychess/detail/pgn/variant_resolver.hpp>
#include <anychess/detail/pgn/visitors.hpp>
#include <anychess/detail/pgn/writer.hpp>
#include <anychess/game/catalogue.hpp>
#include <anychess/records/pgn_reader.hpp>
#include <anychess/records/pgn_scores.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The result of replaying a game.
struct [[nodiscard]] Replay {
  /// The number of main-line moves before any error.
  std::size_t plies = 0;
  /// Its cause is `syntax`, `illegal`, `ambiguous`, `fen`, `variant` or `length`.
  std::optional<Error> error{};

  explicit operator bool() const { return !error; }
};

/// Holds a set of variants and the position of the current game. Use one instance per thread.
class Pgn {
 public:
  explicit Pgn(const Catalogue& catalogue, PgnDefaults defaults = {})
      : variants_(catalogue, std::move(defaults)) {}

  /// Instantiates much less code than a catalogue does.
  template <class... V>
  static Pgn of(PgnDefaults defaults = {}) {
    Pgn pgn(Catalogue(), std::move(defaults));
    (pgn.variants_.add(detail::make_replay_descriptor<V>()), ...);
    return pgn;
  }

  /// For one variant with the given `rules`, which may be dynamic.
  template <class V>
  static Pgn of(const RulesOf<V>& rules, PgnDefaults defaults = {}) {
    Pgn pgn(Catalogue(), std::move(defaults));
    pgn.variants_.add(detail::make_replay_descriptor<V>(rules));
    return pgn;
  }

  /// Plays a game and validates its variations, without building a tree. `on_step(step)` is called
  /// after each step of the main line. If it returns false, the replay stops.
  template <class OnStep>
  Replay replay(const PgnText& text, OnStep on_step) {
    if (const auto start = resolve_start(text); !start) return {0, start.error()};
    detail::MainLineVisitor<OnStep> visitor{on_step};
    return replay_tokens(text, visitor);
  }

  Replay replay(const PgnText& text) {
    return replay(text, [](const Step&) {});
  }

  /// The current position of the replay. It is empty if the game's variant or start position was
  /// invalid.
  std::string fen() const {
    return current_ != nullptr ? current_->get_cursor().fen() : std::string();
  }

  /// Whether the current game is played for points. They depend on its history, so take them from
  /// the game that `play_main_line` gives.
  bool is_scored() const { return current_ != nullptr && current_->get_cursor().is_scored(); }

  /// The current position, or null if the game's variant is not `V`.
  template <class V>
  const Position<V>* position() const {
    return get_typed_position<V>(false);
  }

  /// The position before the last step.
  template <class V>
  const Position<V>* previous_position() const {
    return get_typed_position<V>(true);
  }

  /// Parses the whole game into a tree.
  Result<PgnGame> read(const PgnText& text) {
    const auto start = resolve_start(text);
    if (!start) return start.error();
    PgnGame game{current_->descriptor.name,
                 start->has_custom_start ? current_->get_custom_start_fen(fen()) : std::nullopt};
    detail::TreeBuilder builder(game.main_line);
    if (const Replay result = replay_tokens(text, builder); !result) return *result.error;
    for (const PgnText::Tag& tag : text.tags)
      if (!detail::is_rules_tag(tag.name, current_->descriptor.info->has_zero_based_ranks))
        game.tags.emplace_back(tag.name, tag.value());
    if (const std::string result_tag = game.tag("Result");
        !text.result.empty() && (result_tag.empty() || result_tag == "*"))
      game.set_tag("Result", std::string(text.result));
    return game;
  }

  /// The text ends with an empty line, so that games can be concatenated. An illegal move is an
  /// error.
  Result<std::string> write(const PgnGame& game) {
    current_ = nullptr;
    Entry* const named_entry = variants_.find_by_name(game.variant);
    if (named_entry == nullptr) return detail::make_unknown_variant_error(game.variant);
    const Result<Entry*> started_entry = variants_.begin_game(named_entry, game.start);
    if (!started_entry) return started_entry.error();
    Entry& entry = **started_entry;
    return detail::PgnWriter(entry.descriptor, entry.get_cursor()).write(game);
  }

  /// Converts the steps and the result of a `Game` or `AnyGame` to a record.
  template <class G>
  Result<PgnGame> record(const G& game) {
    using detail::get_variant_id;
    Entry* entry = variants_.find_by_rules(*get_variant_id(game));
    if (entry == nullptr) return detail::make_unknown_variant_error(game.variant_name());
    entry = variants_.match_castling(entry, game.has_shuffled_castling());
    PgnGame record{entry->descriptor.name, entry->get_custom_start_fen(game.start_fen())};
    for (const Step& step : game.history()) {
      if (step.action == Action::add_to_pocket)
        return Error{Cause::unsupported, 0,
                     "PGN cannot record a piece that was added to a pocket: use save_game."};
      if (step.action == Action::move) record.main_line.moves.emplace_back(Step{.move = step.move});
      else if (step.action != Action::claim_draw && detail::uses_fen4(game.rules()))
        record.main_line.moves.emplace_back(
            Step{step.action, step.player,
                 step.move == Move{} ? Move{} : Move(step.move.from(), step.move.to())});
    }
    const std::vector<unsigned> scores = game.get_scores();
    record.set_tag("Result", scores.empty() || !game.outcome().over()
                                 ? format_result(game.outcome(), game.rules())
                                 : format_scores(scores, game.rules()));
    if (game.outcome().status == Status::timeout) record.set_tag("Termination", "time forfeit");
    return record;
  }

 private:
  using Entry = detail::PgnVariants::Entry;

  Result<detail::PgnVariants::ResolvedStart> resolve_start(const PgnText& text) {
    const auto start = variants_.resolve_start(text);
    current_ = start ? start->entry : nullptr;
    return start;
  }

  template <class Visitor>
  Replay replay_tokens(const PgnText& text, Visitor& visitor) {
    const Rules& rules = current_->descriptor.get_rules();
    const Result<detail::FirstRank> first_rank =
        current_->descriptor.info->has_zero_based_ranks
            ? detail::detect_first_rank(text, rules, current_->get_cursor())
            : detail::FirstRank::fixed;
    if (!first_rank) return {0, first_rank.error()};
    detail::PgnReplayer replayer(rules, current_->get_cursor(), visitor, *first_rank);
    const Result<> result = replayer.run(text);
    replayer.return_to_main_line();
    return {replayer.get_ply_count(), result ? std::nullopt : std::optional(result.error())};
  }

  /// With two teams, "1-0" is a win for the team of player 0. With more, the result has a 1 or 0
  /// for each player.
  static std::string format_result(const Outcome& outcome, const Rules& rules) {
    if (!outcome.over()) return "*";
    if (outcome.drawn()) return "1/2-1/2";
    if (outcome.status == Status::stalemate && rules.end_rules.has_partial_stalemate)
      return outcome.winners.contains(0) ? "3/4-1/4" : "1/4-3/4";
    if ((rules.get_team(0) | rules.get_team(1)).size() == rules.players.size())
      return outcome.winners.contains(0) ? "1-0" : "0-1";
    std::string result;
    for (Player player = 0; player < rules.players.size(); ++player)
      result.append(player == 0 ? "" : "-").append(outcome.winners.contains(player) ? "1" : "0");
    return result;
  }

  template <class V>
  const Position<V>* get_typed_position(bool is_previous) const {
    if (current_ == nullptr || current_->descriptor.info->type_id != &detail::type_tag<V>)
      return nullptr;
    return static_cast<const Position<V>*>(current_->get_cursor().get_position(is_previous));
  }

  detail::PgnVariants variants_;
  Entry* current_ = nullptr;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
