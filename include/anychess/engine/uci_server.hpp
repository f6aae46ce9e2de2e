// The engine side of the Universal Chess Interface, for any set of variants. It performs no I/O.
#pragma once

#include <anychess/detail/search/uci.hpp>
#include <anychess/engine/options.hpp>
#include <anychess/engine/repertoire.hpp>
#include <anychess/game/divide.hpp>

#include <algorithm>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A rejected command is answered with `info string error: ...` and changes nothing, except that a
/// rejected `position` leaves no position to search.
class UciServer {
 public:
  /// Receives one line, without its terminator. Two threads call it, but never concurrently.
  using Send = std::function<void(const std::string&)>;

  /// Adds the variants of the files that a value of the option `VariantPath` names to a catalogue.
  /// It appends a message for each that it rejects, and returns false if a file cannot be read.
  using LoadFiles = std::function<bool(std::string_view paths, Catalogue& catalogue,
                                       std::vector<std::string>& errors)>;

  /// Reads the file that a value of the option `EvalFile` names.
  using LoadNetwork = std::function<Result<Network>(std::string_view path)>;

  /// Requires at least one variant, and that `repertoire` has every variant of `catalogue`. Without
  /// `load_files` there is no `VariantPath` option, and without `load_network` no `EvalFile`.
  UciServer(Catalogue catalogue, Repertoire repertoire, Send send, LoadFiles load_files = {},
            LoadNetwork load_network = {})
      : initial_catalogue_(catalogue),
        load_files_(std::move(load_files)),
        load_network_(std::move(load_network)),
        settings_(std::move(catalogue)),
        repertoire_(std::move(repertoire)),
        send_(std::move(send)),
        game_(settings_.get_variant().start()) {}

  /// Executes one line from the client, and returns false after `quit`. Searches run in the
  /// background.
  bool receive(std::string_view line) {
    detail::UciWords words(line);
    while (!words.is_at_end()) {
      const std::string_view word = words.take();
      if (word == "quit") return stop(), false;
      if (dispatch_command(word, words)) break;
    }
    return true;
  }

  /// Waits for a search that has a limit, and stops any other. Call it at the end of the input.
  void finish() {
    if (is_searching_ && !go_command_->is_open_ended()) engine_->wait();
    stop();
  }

 private:
  bool dispatch_command(std::string_view command, detail::UciWords& words) {
    if (command == "uci") handle_uci();
    else if (command == "isready") handle_isready();
    else if (command == "setoption") handle_setoption(words);
    else if (command == "ucinewgame") handle_ucinewgame();
    else if (command == "position") handle_position(words);
    else if (command == "go") handle_go(words);
    else if (command == "stop") stop();
    else if (command == "ponderhit") handle_ponderhit();
    else return command == "debug" || command == "register";
    return true;
  }

  void send_line(const std::string& line) {
    const std::scoped_lock lock(send_mutex_);
    send_(line);
  }

  void send_error(std::string_view text, std::string_view reason) {
    constexpr std::size_t max_quote_length = 200;
    std::string quoted(text.substr(0, max_quote_length));
    std::replace_if(
        quoted.begin(), quoted.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    send_line("info string error: '" + quoted + "': " + std::string(reason));
  }

  void handle_uci() {
    send_line("id name anychess");
    send_line("id author the anychess authors");
    for (const std::string& line : settings_.format_declarations()) send_line(line);
    if (load_files_) send_line("option name VariantPath type string default <empty>");
    if (load_network_) send_line("option name EvalFile type string default <empty>");
    send_line("uciok");
  }

  /// Applies the options and any `ucinewgame` received since the last search, which must have
  /// ended.
  AnyEngine& update_engine() {
    // The option may precede that of its variant, so it is validated only now.
    if (network_ && std::exchange(needs_network_validation_, false))
      if (const Result<> result =
              repertoire_.validate_network(*network_, settings_.get_variant().start());
          !result)
        send_error("EvalFile", result.error().message);
    if (std::exchange(has_new_network_, false) || !engine_ ||
        engine_options_ != settings_.get_engine_options()) {
      Repertoire repertoire = repertoire_;
      if (network_) repertoire.add_network(*network_);
      if (!settings_.uses_networks()) repertoire.remove_networks();
      engine_.emplace(std::move(repertoire), engine_options_ = settings_.get_engine_options());
      if (engine_->get_hash_megabytes() != engine_options_.hash_megabytes)
        send_error("Hash", "Cannot allocate " + std::to_string(engine_options_.hash_megabytes) +
                               " MB, so the table has " +
                               std::to_string(engine_->get_hash_megabytes()) + " MB.");
    } else if (is_new_game_) {
      engine_->clear();
    }
    is_new_game_ = false;
    return *engine_;
  }

  void handle_isready() {
    release_search();
    if (!go_command_ && game_) (void)update_engine().prepare(*game_);
    send_line("readyok");
  }

  /// Releases a search that has sent its best move.
  void release_search() {
    if (go_command_ && !go_command_->is_infinite && !go_command_->is_ponder &&
        !(is_searching_ && engine_->is_searching()))
      stop();
  }

  /// Commands never wait for a search, so that a later `stop` or `quit` is processed. A search with
  /// a limit continues, and the command applies to the next one.
  void stop_open_ended_search() {
    if (go_command_ && go_command_->is_open_ended()) stop();
  }

  void handle_setoption(detail::UciWords& words) {
    stop_open_ended_search();
    words.take_until("name");
    const std::string_view name = words.take_until("value");
    const std::string_view value = words.take_until();
    const AnyVariant previous = settings_.get_variant();
    const bool used_networks = settings_.uses_networks();
    if (load_files_ && detail::equals_ignoring_case(name, "VariantPath")) {
      set_variant_path(value);
    } else if (load_network_ && detail::equals_ignoring_case(name, "EvalFile")) {
      set_network(value);
    } else if (!settings_.set(name, value)) {
      const bool is_variant = detail::equals_ignoring_case(name, "UCI_Variant");
      return send_error(name, is_variant ? settings_.get_catalogue().find(value).error().message
                                         : "Unknown option, or invalid value.");
    }
    has_new_network_ |= settings_.uses_networks() != used_networks;
    const AnyVariant selected = settings_.get_variant();
    if (selected.name() == previous.name() &&
        selected.get_fingerprint() == previous.get_fingerprint())
      return;
    game_ = settings_.get_variant().start();
    is_new_game_ = needs_network_validation_ = true;
  }

  void set_network(std::string_view path) {
    if (path.empty() || path == "<empty>") network_.reset();
    else if (const Result<Network> network = load_network_(path)) network_ = *network;
    else return send_error("EvalFile", network.error().message);
    has_new_network_ = needs_network_validation_ = true;
  }

  /// The files replace those of any earlier value.
  void set_variant_path(std::string_view paths) {
    Catalogue catalogue = initial_catalogue_;
    std::vector<std::string> errors;
    const bool is_read =
        paths.empty() || paths == "<empty>" || load_files_(paths, catalogue, errors);
    for (const std::string& error : errors) send_error("VariantPath", error);
    if (is_read && !settings_.set_catalogue(std::move(catalogue)))
      send_error("VariantPath",
                 "The files replace the selected and the default variant with invalid ones.");
  }

  void handle_ucinewgame() {
    stop_open_ended_search();
    is_new_game_ = true;
  }

  void handle_position(detail::UciWords& words) {
    detail::PositionCommand command(words, settings_.get_variant());
    if (!command.game) send_error(command.rejected_text, command.message);
    game_ = std::move(command.game);
  }

  void handle_go(detail::UciWords& words) {
    finish();
    detail::GoCommand command(words, game_ ? *game_ : settings_.get_variant().start(),
                              settings_.get_limits(), settings_.get_move_overhead());
    for (const std::string& word : command.ignored)
      send_error(word, "Ignored: not a search limit or a legal move.");
    if (!game_) send_error("go", "The last position was rejected.");
    if (command.perft_depth) return run_perft(*command.perft_depth);
    if (game_) update_engine();
    go_command_ = std::move(command);
    searched_game_ = game_;
    start_search();
  }

  /// Uses Stockfish's output format. As in Stockfish, no command is read until it has finished.
  void run_perft(unsigned depth) {
    if (!game_) return;
    const std::vector<RootMoveCount> counts =
        divide(*game_, depth, {.threads = settings_.get_engine_options().threads});
    const Result<std::uint64_t> total = sum_node_counts(counts);
    if (!total) return send_error("perft", total.error().message);
    for (const RootMoveCount& count : counts)
      send_line(game_->to_uci(count.move) + ": " + std::to_string(count.paths));
    send_line("");
    send_line("Nodes searched: " + std::to_string(depth == 0 ? 1 : *total));
  }

  /// The protocol requires an infinite search to withhold its move until it is stopped.
  void start_search() {
    const bool sends_bestmove = !go_command_->is_infinite && !go_command_->is_ponder;
    Limits limits = go_command_->limits;
    if (go_command_->is_ponder) limits.time.reset(), limits.clock.reset();
    const auto on_progress = [this](const Analysis& analysis) { send_info(analysis); };
    const auto on_finish = [this, sends_bestmove](const Analysis& analysis) {
      if (sends_bestmove) send_bestmove(analysis);
    };
    is_searching_ = searched_game_.has_value();
    if (!is_searching_) return on_finish({});
    const Listener listener{on_progress, on_finish, on_progress};
    const Result<> started = engine_->start(*searched_game_, limits, listener);
    if (started) return;
    // On the calling thread a search cannot be stopped, so it must have a limit.
    send_error("go", started.error().message);
    if (go_command_->is_open_ended()) limits.depth = 1;
    is_searching_ = static_cast<bool>(engine_->search(*searched_game_, limits, listener));
    if (!is_searching_) searched_game_.reset(), on_finish({});
  }

  void stop() {
    if (!go_command_) return;
    const bool has_pending_bestmove = go_command_->is_infinite || go_command_->is_ponder;
    go_command_.reset();
    Analysis analysis;
    if (std::exchange(is_searching_, false)) {
      engine_->stop();
      analysis = engine_->wait();
    }
    if (has_pending_bestmove) send_bestmove(analysis);
  }

  /// Restarts the search with the clock. It soon regains its depth from the transposition table.
  void handle_ponderhit() {
    if (!go_command_ || !go_command_->is_ponder) return;
    go_command_->is_ponder = false;
    start_search();
  }

  void send_info(const Analysis& analysis) {
    for (std::size_t index = 0; index < analysis.lines.size(); ++index)
      send_line(detail::format_info(*searched_game_, analysis, index));
  }

  void send_bestmove(const Analysis& analysis) {
    if (!searched_game_) return send_line("bestmove 0000");
    if (analysis.lines.empty()) send_line(detail::format_final_info(*searched_game_));
    send_info(analysis);
    send_line(detail::format_best_move(*searched_game_, analysis));
  }

  Catalogue initial_catalogue_;
  LoadFiles load_files_;
  LoadNetwork load_network_;
  detail::UciSettings settings_;
  Repertoire repertoire_;
  Send send_;
  std::mutex send_mutex_;
  /// `nullopt` after a rejected `position`.
  std::optional<AnyGame> game_;
  /// The searching thread's copy.
  std::optional<AnyGame> searched_game_;
  /// The last search, until it has been waited for.
  std::optional<detail::GoCommand> go_command_;
  /// Whether `engine_` was started for `go_command_`.
  bool is_searching_ = false;
  bool is_new_game_ = false;
  std::optional<Network> network_;
  bool has_new_network_ = false;
  bool needs_network_validation_ = false;
  EngineOptions engine_options_;
  /// Declared last, so that its search ends before the members that it uses are destroyed.
  std::optional<AnyEngine> engine_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
