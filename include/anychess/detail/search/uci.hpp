// The UCI protocol: parses `go` and `position`, stores the options, and formats results.
#pragma once

#include <anychess/core/words.hpp>
#include <anychess/detail/search/score.hpp>
#include <anychess/detail/utility/parse_integer.hpp>
#include <anychess/engine/analysis.hpp>
#include <anychess/engine/options.hpp>
#include <anychess/game/any_game.hpp>
#include <anychess/game/catalogue.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline bool equals_ignoring_case(std::string_view first, std::string_view second) {
  return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    [](char a, char b) { return to_lower(a) == to_lower(b); });
}

/// The tokens of a command line.
class UciWords {
 public:
  explicit UciWords(std::string_view line) : words_(split_words(line)) {}

  bool is_at_end() const { return next_ == words_.size(); }
  /// Empty at the end.
  std::string_view peek() const { return is_at_end() ? std::string_view() : words_[next_]; }
  std::string_view take() { return is_at_end() ? std::string_view() : words_[next_++]; }
  bool accept(std::string_view word) { return peek() == word && (take(), true); }

  /// The original text up to `keyword` or the end of the line. It also consumes the keyword.
  std::string_view take_until(std::string_view keyword = {}) {
    const std::size_t first = next_;
    while (!is_at_end() && peek() != keyword) take();
    const std::string_view text =
        first == next_ ? std::string_view()
                       : std::string_view(words_[first].begin(), words_[next_ - 1].end());
    take();
    return text;
  }

 private:
  std::vector<std::string_view> words_;
  std::size_t next_ = 0;
};

/// A `go` command. Each player's clock is named by their letter, as in `wtime` and `rinc`.
class GoCommand {
 public:
  GoCommand(UciWords& words, const AnyGame& game, Limits defaults, Duration overhead)
      : limits(std::move(defaults)),
        player_letter_(1, game.rules().players[game.turn()].letter),
        player_count_(game.rules().players.size()),
        clock_{.overhead = overhead} {
    while (!words.is_at_end()) {
      const std::string_view word = words.take();
      const auto number = parse_integer<std::int64_t>(words.peek());
      if (word == "infinite") is_infinite = true;
      else if (word == "ponder") is_ponder = true;
      else if (word == "searchmoves") read_moves(words, game);
      else if (number && set_parameter(word, *number)) words.take();
      else ignored.emplace_back(word);
    }
    if (has_clock_) limits.clock = clock_;
  }

  /// Whether the search runs until it is stopped.
  bool is_open_ended() const {
    return is_infinite || is_ponder ||
           (limits.depth == max_depth && !limits.nodes && !limits.time && !limits.clock);
  }

  Limits limits;
  bool is_infinite = false;
  bool is_ponder = false;
  /// The depth of `go perft`, which counts nodes instead of searching.
  std::optional<unsigned> perft_depth;
  /// The parameters and moves that could not be parsed.
  std::vector<std::string> ignored;

 private:
  void read_moves(UciWords& words, const AnyGame& game) {
    for (; std::ranges::any_of(words.peek(), is_digit); words.take()) {
      if (const auto move = game.read_uci(words.peek())) limits.only.push_back(*move);
      else ignored.emplace_back(words.peek());
    }
  }

  /// The search ends once it has the shortest mate. The extra depth compensates for reductions.
  void search_for_mate(unsigned moves) {
    constexpr unsigned extra_depth = 12;
    limits.depth = std::min({limits.depth, moves * player_count_ + extra_depth, max_depth - 1});
  }

  bool set_parameter(std::string_view word, std::int64_t value) {
    constexpr std::int64_t max_value = 1'000'000'000'000;
    const std::int64_t number = std::clamp<std::int64_t>(value, 0, max_value);
    const auto depth_value = static_cast<unsigned>(std::min<std::int64_t>(number, max_depth));
    const std::chrono::milliseconds time(number);
    if (word == "depth") limits.depth = std::min(limits.depth, depth_value);
    else if (word == "perft") perft_depth = depth_value;
    else if (word == "mate") search_for_mate(depth_value);
    else if (word == "nodes") limits.nodes = number;
    else if (word == "movetime") limits.time = time;
    else if (word == "movestogo") clock_.moves_to_go = depth_value;
    else if (word == player_letter_ + "inc") clock_.increment = time;
    else if (word == player_letter_ + "time") clock_.remaining = time, has_clock_ = true;
    else return word.substr(1) == "time" || word.substr(1) == "inc";
    return true;
  }

  std::string player_letter_;
  unsigned player_count_;
  TimeLeft clock_;
  bool has_clock_ = false;
};

/// A `position` command. Unknown tokens are skipped, as the protocol requires.
class PositionCommand {
 public:
  PositionCommand(UciWords& words, const AnyVariant& variant) {
    while (!words.is_at_end() && words.peek() != "startpos" && words.peek() != "fen") words.take();
    if (words.is_at_end()) reject("", "Expected startpos or fen.");
    else if (words.accept("fen")) read_fen(words.take_until("moves"), variant);
    else words.take(), game = variant.start(), skip_tokens(words.take_until("moves"));
    while (game && !words.is_at_end()) play_move(words.take());
  }

  /// `nullopt` if the command is rejected.
  std::optional<AnyGame> game;
  /// The reason for the rejection, and the offending text.
  std::string message;
  std::string_view rejected_text;

 private:
  void reject(std::string_view text, std::string_view reason) {
    game.reset();
    rejected_text = text;
    message = reason;
  }

  void read_fen(std::string_view text, const AnyVariant& variant) {
    auto result = variant.from_fen(text);
    std::size_t length = text.size();
    if (!result && result.error().cause == Cause::trailing)
      result = variant.from_fen(text.substr(0, length = result.error().offset));
    if (!result) return reject(text, result.error().message);
    game = *std::move(result);
    skip_tokens(text.substr(length));
  }

  /// Skipping a move or a second position would desynchronise the engine and the client.
  void skip_tokens(std::string_view text) {
    for (const std::string_view token : split_words(text))
      if (const auto move = game->read_uci(token); move || move.error().cause != Cause::syntax ||
                                                   token == "fen" ||
                                                   token.find('/') != std::string_view::npos)
        return reject(token, "Expected the keyword moves after the position.");
  }

  /// A token with a digit is treated as a move, and so is castling in SAN.
  void play_move(std::string_view token) {
    if (const auto move = game->read_uci(token)) (void)game->play(*move);
    else if (std::ranges::any_of(token, is_digit) || token.find('-') != std::string_view::npos)
      reject(token, move.error().message);
  }
};

class UciSettings {
 public:
  /// Requires at least one variant. The default is chess if it is present, and otherwise the first.
  explicit UciSettings(Catalogue catalogue)
      : catalogue_(std::move(catalogue)),
        default_variant_name_(catalogue_.find("chess") ? catalogue_.find("chess")->name()
                                                       : catalogue_.begin()->name()),
        variant_name_(default_variant_name_) {}

  /// Keeps the selected variant if `catalogue` has one of its name. Returns false, and changes
  /// nothing, if it has neither that nor the default.
  bool set_catalogue(Catalogue catalogue) {
    const bool has_selected = catalogue.find(variant_name_).has_value();
    if (!has_selected && !catalogue.find(default_variant_name_)) return false;
    if (!has_selected) variant_name_ = default_variant_name_;
    catalogue_ = std::move(catalogue);
    return true;
  }

  const Catalogue& get_catalogue() const { return catalogue_; }

  AnyVariant get_variant() const {
    const AnyVariant selected = *catalogue_.find(variant_name_);
    return is_chess960_ ? catalogue_.find_shuffled(selected) : selected;
  }
  Duration get_move_overhead() const { return std::chrono::milliseconds(overhead_milliseconds_); }
  const EngineOptions& get_engine_options() const { return engine_options_; }
  bool uses_networks() const { return uses_networks_; }

  /// The default limits of a `go` command.
  Limits get_limits() const {
    Limits limits = level_ ? limits_of(*level_) : Limits();
    if (is_max_n_) limits.method = Method::max_n;
    limits.lines = line_count_;
    return limits;
  }

  std::vector<std::string> format_declarations() const {
    std::string variants = "option name UCI_Variant type combo default " + default_variant_name_;
    for (const std::string& name : catalogue_.list_names()) variants += " var " + name;
    const auto format_spin = [](const std::string& name, std::size_t default_value, std::size_t max,
                                std::size_t min = 1) {
      return "option name " + name + " type spin default " + std::to_string(default_value) +
             " min " + std::to_string(min) + " max " + std::to_string(max);
    };
    return {
        format_spin("Hash", EngineOptions().hash_megabytes, max_hash_megabytes),
        format_spin("Threads", 1, max_threads),
        format_spin("MultiPV", 1, max_line_count),
        format_spin("Move Overhead", default_overhead_milliseconds, max_overhead_milliseconds, 0),
        "option name Ponder type check default false",
        "option name UCI_Chess960 type check default false",
        variants,
        "option name Level type combo default full var easy var medium var difficult var full",
        "option name Use NNUE type check default true",
        "option name MaxN type check default false",
        "option name Without type string default <empty>"};
  }

  /// Returns false, and changes nothing, if the option is unknown or `value` is invalid.
  bool set(std::string_view name, std::string_view value) {
    const auto is_named = [name](std::string_view option) {
      return equals_ignoring_case(name, option);
    };
    std::string word(value);
    std::ranges::transform(word, word.begin(), to_lower);
    bool can_ponder = false;
    if (is_named("Hash"))
      return set_number(engine_options_.hash_megabytes, word, max_hash_megabytes);
    if (is_named("Threads")) return set_number(engine_options_.threads, word, max_threads);
    if (is_named("MultiPV")) return set_number(line_count_, word, max_line_count);
    if (is_named("Move Overhead"))
      return set_number(overhead_milliseconds_, word, max_overhead_milliseconds, 0);
    if (is_named("Ponder")) return set_flag(can_ponder, word);
    if (is_named("UCI_Chess960")) return set_flag(is_chess960_, word);
    if (is_named("UCI_Variant")) return set_variant(value);
    if (is_named("Level")) return set_level(word);
    if (is_named("Use NNUE")) return set_flag(uses_networks_, word);
    if (is_named("MaxN")) return set_flag(is_max_n_, word);
    return is_named("Without") && set_ideas(word);
  }

 private:
  static constexpr unsigned max_line_count = 500;
  static constexpr auto default_overhead_milliseconds =
      static_cast<unsigned>(TimeLeft().overhead.count() / 1000);
  static constexpr unsigned max_overhead_milliseconds = 5000;

  template <class Number>
  static bool set_number(Number& setting, std::string_view word, Number max, std::int64_t min = 1) {
    const auto number = parse_integer<std::int64_t>(word);
    if (!number || *number < min || *number > static_cast<std::int64_t>(max)) return false;
    setting = static_cast<Number>(*number);
    return true;
  }

  static bool set_flag(bool& setting, std::string_view word) {
    if (word != "true" && word != "false") return false;
    setting = word == "true";
    return true;
  }

  bool set_variant(std::string_view word) {
    const auto found = catalogue_.find(word);
    if (!found) return false;
    variant_name_ = found->name();
    return true;
  }

  bool set_level(std::string_view word) {
    if (word != "full" && !find_level(word)) return false;
    level_ = find_level(word);
    return true;
  }

  bool set_ideas(std::string_view list) {
    IdeaSet without;
    for (const std::string_view word : split_words(list == "<empty>" ? "" : list)) {
      const auto found = std::ranges::find(idea_names, word);
      if (found == idea_names.end()) return false;
      without.insert(static_cast<Idea>(found - idea_names.begin()));
    }
    engine_options_.without = without;
    return true;
  }

  Catalogue catalogue_;
  std::string default_variant_name_;
  std::string variant_name_;
  EngineOptions engine_options_;
  std::optional<Level> level_;
  unsigned line_count_ = 1;
  unsigned overhead_milliseconds_ = default_overhead_milliseconds;
  bool is_chess960_ = false;
  bool is_max_n_ = false;
  bool uses_networks_ = true;
};

/// Restores `game` before it returns.
inline std::vector<std::string> format_moves(AnyGame& game, const Line& line) {
  std::vector<std::string> moves;
  for (const Move move : line.moves) {
    moves.push_back(game.to_uci(move));
    (void)game.play(move);
  }
  for (std::size_t i = 0; i < moves.size(); ++i) (void)game.undo();
  return moves;
}

/// A mate distance is counted in the mover's own turns.
inline std::string format_score(const AnyGame& game, const Line& line) {
  const auto plies = line.plies_to_win();
  const auto player_count =
      static_cast<int>(game.rules().players.size() - game.eliminated().size());
  const std::string score =
      plies
          ? "mate " + std::to_string((*plies + (*plies > 0 ? player_count - 1 : 1 - player_count)) /
                                     player_count)
          : "cp " + std::to_string(line.score);
  return score + (line.bound == ScoreBound::lower   ? " lowerbound"
                  : line.bound == ScoreBound::upper ? " upperbound"
                                                    : "");
}

/// The `info` line for a game with no legal move. Clients interpret `mate 0` as a loss, so a win is
/// the maximum score in centipawns.
inline std::string format_final_info(const AnyGame& game) {
  const int payoff = game.payoff(game.turn());
  return "info depth 0 score " +
         (payoff < 0 ? "mate 0" : "cp " + std::to_string(payoff * max_static_eval));
}

inline std::string format_info(AnyGame& game, const Analysis& analysis, std::size_t line_index) {
  const Line& line = analysis.lines[line_index];
  const auto microseconds =
      static_cast<std::uint64_t>(std::max<Duration::rep>(analysis.time.count(), 1));
  std::string text = "info depth " + std::to_string(analysis.depth) + " multipv " +
                     std::to_string(line_index + 1) + " score " + format_score(game, line) +
                     " nodes " + std::to_string(analysis.nodes) + " nps " +
                     std::to_string(analysis.nodes * 1'000'000 / microseconds) + " time " +
                     std::to_string(microseconds / 1000) + " pv";
  for (const std::string& move : format_moves(game, line)) text += ' ' + move;
  return text;
}

inline std::string format_best_move(AnyGame& game, const Analysis& analysis) {
  if (analysis.lines.empty()) return "bestmove 0000";
  const std::vector<std::string> moves = format_moves(game, analysis.lines.front());
  return "bestmove " + moves[0] + (moves.size() > 1 ? " ponder " + moves[1] : "");
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
