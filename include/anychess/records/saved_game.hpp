// Saves a game as JSON, and loads it. It requires nlohmann-json and exception support, but throws
// no exception of its own. docs/records.md specifies the format.
#pragma once

#include <anychess/game/catalogue.hpp>
#include <anychess/game/clock.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Every later release reads all earlier versions.
inline constexpr unsigned saved_game_version = 2;
inline constexpr std::size_t max_saved_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_saved_steps = 100'000;

/// `G` is a `Game` or `AnyGame`.
template <class G>
struct SavedGame {
  G game;
  /// A clock that was running when saved resumes at the time of loading.
  std::optional<Clock> clock;
};

namespace detail::saved {

using Json = nlohmann::json;

inline constexpr std::string_view format = "anychess-game";
inline constexpr Error size_limit_error{Cause::length, 0,
                                        "A saved game has at most 4 MB and 100,000 steps."};

/// Each word is followed by a space and the player's letter.
inline constexpr std::array<std::pair<Action, std::string_view>, 3> action_words{
    {{Action::resign, "resign"},
     {Action::claim_draw, "claim-draw"},
     {Action::time_out, "time-out"}}};

/// It is followed by a space and the piece's FEN symbol.
inline constexpr std::string_view pocket_word = "pocket ";

inline std::string write_action(const Rules& rules, const Step& step) {
  if (step.action == Action::add_to_pocket)
    return std::string(pocket_word) + piece_name(rules, {step.player, step.kind});
  const auto found = std::ranges::find_if(
      action_words, [&](const auto& word) { return word.first == step.action; });
  return std::string(found->second) + ' ' + rules.players[step.player].letter +
         (step.move == Move{} ? ""
                              : ' ' + square_name(rules.board, step.move.from()) +
                                    square_name(rules.board, step.move.to()));
}

template <class G>
Result<Step> read_step(const G& game, std::string_view text) {
  for (const auto& [action, word] : action_words) {
    Cursor cursor(text);
    if (!cursor.accept(word) || !cursor.accept(' ')) continue;
    Step step{action, find_player(game.rules(), cursor.take())};
    if (cursor.accept(' ')) {
      const Square from = parse_square(game.rules().board, cursor);
      const Square to = parse_square(game.rules().board, cursor);
      if (to == no_square || action == Action::claim_draw) break;
      step.move = Move(from, to);
    }
    if (cursor.is_at_end()) return step;
  }
  if (Cursor cursor(text); cursor.accept(pocket_word)) {
    const Result<Piece> piece = parse_piece(game.rules(), cursor, {});
    if (!piece || !cursor.is_at_end())
      return Error{Cause::syntax, 0, "The step ", quote(text), " needs one piece of the variant."};
    return Step{.action = Action::add_to_pocket, .player = piece->owner(), .kind = piece->kind()};
  }
  const auto move = game.read_uci(text);
  if (!move) return move.error();
  return Step{.move = *move};
}

inline nlohmann::ordered_json write_clock(const Clock& clock) {
  std::vector<Duration::rep> remaining;
  remaining.reserve(clock.player_count());
  for (Player player = 0; player < clock.player_count(); ++player)
    remaining.push_back(clock.remaining(player).count());
  nlohmann::ordered_json json{{"base_us", clock.control().base.count()},
                              {"increment_us", clock.control().increment.count()},
                              {"remaining_us", remaining},
                              {"running", nullptr}};
  if (clock.running()) json["running"] = *clock.running();
  return json;
}

inline Result<Clock> read_clock(const Json& json, unsigned player_count,
                                const TimeSource& time_source) {
  bool is_valid =
      json.at("remaining_us").is_array() && json.at("remaining_us").size() == player_count;
  const auto read_number = [&](const Json& value, std::uint64_t limit) {
    is_valid = is_valid && value.is_number_unsigned() && value.get<std::uint64_t>() < limit;
    return is_valid ? value.get<std::int64_t>() : 0;
  };
  // About three years, so that no game's increments can overflow.
  const auto read_duration = [&](const Json& value) {
    return Duration(read_number(value, 100'000'000'000'000));
  };
  Clock clock(player_count,
              {read_duration(json.at("base_us")), read_duration(json.at("increment_us"))},
              time_source);
  for (Player player = 0; is_valid && player < player_count; ++player)
    (void)clock.set_remaining(player, read_duration(json.at("remaining_us").at(player)));
  if (!json.at("running").is_null())
    (void)clock.start(static_cast<Player>(read_number(json.at("running"), player_count)));
  if (!is_valid)
    return Error{Cause::syntax, 0, "The clock requires ", player_count,
                 " times from 0 to three years, and a valid running player."};
  return clock;
}

inline std::vector<std::string> write_winners(const Rules& rules, PlayerSet winners) {
  std::vector<std::string> letters;
  for (const Player player : winners) letters.emplace_back(1, rules.players[player].letter);
  return letters;
}

inline Result<SavedOutcome> read_outcome(const Json& json, const Rules& rules) {
  const auto status = find_status(json.at("status").get<std::string>());
  if (!status) return saved_game_mismatch_error;
  if (json.at("version") == 1) return SavedOutcome{*status};
  PlayerSet winners;
  for (const std::string& letter : json.at("winners").get<std::vector<std::string>>()) {
    if (letter.size() != 1 || find_player(rules, letter[0]) == max_players)
      return Error{Cause::syntax, 0, "The entry ", quote(letter),
                   " of `winners` is not a player's letter."};
    winners.insert(find_player(rules, letter[0]));
  }
  return SavedOutcome{*status, winners};
}

/// `saved` is the expected outcome after the step, or `ongoing` if it was not recorded.
template <class G>
Result<> replay_step(G& game, std::string_view text, const SavedOutcome& saved) {
  const auto step = read_step(game, text);
  if (!step) return step.error();
  if (step->action != Action::move && step->action != Action::add_to_pocket)
    return restore_action(game, *step, saved);
  const auto result = game.perform(*step);
  return result ? Result<>() : result.error();
}

/// `make_game(name, fen, version)` creates the game. A missing or mistyped field throws.
template <class G, class MakeGame>
Result<SavedGame<G>> read_game(const Json& json, MakeGame make_game,
                               const TimeSource& time_source) {
  if (json.at("format").get<std::string>() != format || !json.at("version").is_number_unsigned() ||
      json.at("version") == 0)
    return Error{Cause::syntax, 0, "Expected the format 'anychess-game' and a positive version."};
  if (json.at("version").get<std::uint64_t>() > saved_game_version)
    return Error{Cause::version,
                 0,
                 "The saved game has version ",
                 json.at("version").get<std::uint64_t>(),
                 "; this release reads versions up to ",
                 saved_game_version,
                 '.'};
  const auto& steps = json.at("steps").get_ref<const Json::array_t&>();
  if (steps.size() > max_saved_steps) return size_limit_error;
  Result<G> game =
      make_game(json.at("variant").get<std::string>(), json.at("start").get<std::string>(),
                json.at("version").get<unsigned>());
  if (!game)
    return Error{game.error().cause == Cause::variant ? Cause::variant : Cause::fen, 0,
                 game.error().message};
  if (json.value("rules", "") != get_variant_id(*game)->fingerprint)
    return make_other_rules_error(json.at("variant").get<std::string>());
  const auto outcome = read_outcome(json, game->rules());
  if (!outcome) return outcome.error();
  for (const Json& text : steps) {
    const auto result = replay_step(*game, text.get_ref<const std::string&>(),
                                    &text == &steps.back() ? *outcome : SavedOutcome());
    if (!result) return Error{result.error().cause, game->history().size(), result.error().message};
  }
  if (json.at("position").get<std::string>() != game->fen() || !restore_outcome(*game, *outcome))
    return Error{saved_game_mismatch_error.cause, steps.size(), saved_game_mismatch_error.message};
  if (json.at("clock").is_null()) return SavedGame<G>{*std::move(game), std::nullopt};
  auto clock = read_clock(json.at("clock"), game->rules().players.size(), time_source);
  if (!clock) return clock.error();
  return SavedGame<G>{*std::move(game), *std::move(clock)};
}

template <class G, class MakeGame>
Result<SavedGame<G>> load(std::string_view text, MakeGame make_game,
                          const TimeSource& time_source) {
  constexpr std::ptrdiff_t max_container_count = 1000;
  if (text.size() > max_saved_bytes) return size_limit_error;
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > max_container_count)
    return Error{Cause::length, 0, "A saved game has at most 1,000 arrays and objects."};
  try {
    return read_game<G>(Json::parse(text), make_game, time_source);
  } catch (const Json::parse_error& error) {
    return Error{Cause::syntax, error.byte - 1, "The text is invalid or truncated JSON."};
  } catch (const Json::exception&) {
    return Error{Cause::syntax, 0, "A field of the saved game is missing, or has the wrong type."};
  }
}

}  // namespace detail::saved

/// Accepts a `Game` or `AnyGame`. The file identifies the variant by its name, and a dynamic one
/// also by the fingerprint of its rules.
template <class G>
Result<std::string> save_game(const G& game, const std::optional<Clock>& clock = std::nullopt) {
  namespace saved = detail::saved;
  using detail::get_record_name;
  if (game.history().size() > max_saved_steps) return saved::size_limit_error;
  const nlohmann::ordered_json clock_json = clock ? saved::write_clock(*clock) : nullptr;
  if (clock && !saved::read_clock(saved::Json::parse(clock_json.dump()),
                                  game.rules().players.size(), get_steady_time))
    return Error{Cause::range,
                 0,
                 "The clock requires ",
                 game.rules().players.size(),
                 " players and times from 0 to three years; it has ",
                 clock->player_count(),
                 " players."};
  G replayed_game = game.restarted();
  std::vector<std::string> steps;
  for (const Step& step : game.history()) {
    steps.push_back(step.action == Action::move ? replayed_game.to_uci(step.move)
                                                : saved::write_action(game.rules(), step));
    if (!replayed_game.perform(step))
      (void)restore_action(replayed_game, step, detail::SavedOutcome());
  }
  const Outcome outcome = game.outcome();
  nlohmann::ordered_json json{{"format", saved::format},
                              {"version", saved_game_version},
                              {"variant", get_record_name(game)},
                              {"start", game.start_fen()},
                              {"steps", steps},
                              {"position", game.fen()},
                              {"status", to_string(outcome.status)},
                              {"winners", saved::write_winners(game.rules(), outcome.winners)},
                              {"clock", clock_json}};
  using detail::get_variant_id;
  if (const std::string_view fingerprint = get_variant_id(game)->fingerprint; !fingerprint.empty())
    json["rules"] = fingerprint;
  std::string text = json.dump() + '\n';
  if (text.size() > max_saved_bytes) return saved::size_limit_error;
  return text;
}

/// An error's offset is the byte offset in invalid JSON, or the index of an invalid step.
template <class V>
Result<SavedGame<Game<V>>> load_game(std::string_view text,
                                     const TimeSource& time_source = get_steady_time,
                                     const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  const auto make_game = [&](std::string_view name, std::string_view fen,
                             [[maybe_unused]] unsigned version) -> Result<Game<V>> {
    detail::NameMatch match = detail::make_descriptor<V>(rules).match_name(name);
    // Format 1 saved a derived variant under its inherited name.
    if constexpr (detail::DerivesFromNameOwner<V>)
      if (version == 1 && name == V::name) match = detail::NameMatch::exact;
    if (match == detail::NameMatch::none)
      return Error{Cause::variant,
                   0,
                   "The saved variant is ",
                   detail::quote(name),
                   "; expected ",
                   detail::quote(detail::get_variant_info<V>(rules).name),
                   '.'};
    return Game<V>::from_fen(
        fen, match == detail::NameMatch::shuffled ? CastlingMode::shuffled : CastlingMode::standard,
        rules);
  };
  return detail::saved::load<Game<V>>(text, make_game, time_source);
}

/// As above, for any variant in `catalogue`.
inline Result<SavedGame<AnyGame>> load_game(std::string_view text, const Catalogue& catalogue,
                                            const TimeSource& time_source = get_steady_time) {
  const auto make_game = [&](std::string_view name, std::string_view fen,
                             unsigned /*version*/) -> Result<AnyGame> {
    const auto variant = catalogue.find(name);
    return variant ? variant->from_fen(fen) : variant.error();
  };
  return detail::saved::load<AnyGame>(text, make_game, time_source);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
