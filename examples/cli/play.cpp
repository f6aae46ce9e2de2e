// anychess play
#include <anychess/core/random.hpp>
#include <anychess/core/words.hpp>
#include <anychess/pictures/diagram.hpp>

#include <iomanip>
#include <random>

#include "commands.hpp"

namespace {

using namespace anychess;

constexpr std::string_view help =
    "Type a move such as Nf3 or g1f3, or: moves, hint, undo, draw (to claim one), resign, help, "
    "quit.\n";

Duration to_duration(double count) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(count));
}

class TerminalGame {
 public:
  TerminalGame(AnyGame game, const cli::PlayArguments& arguments)
      : game_(std::move(game)),
        player_types_(arguments.players),
        move_time_(to_duration(arguments.seconds)),
        random_(arguments.seed.value_or(std::random_device()())),
        engine_(cli::create_repertoire(arguments.network, game_), {.threads = arguments.threads}) {
    if (player_types_.empty()) player_types_ = {"human"};
    player_types_.resize(game_.rules().players.size(), "engine");
    if (arguments.minutes > 0)
      clock_.emplace(game_.rules().players.size(), TimeControl{to_duration(60 * arguments.minutes),
                                                               to_duration(arguments.increment)});
    (void)engine_.prepare(game_);
  }

  void run() {
    if (has_humans()) std::cout << help;
    // A human player can still undo the move that ended the game.
    while (!game_.outcome().over() || (print_result(), has_humans())) {
      const bool is_over = game_.outcome().over();
      if (clock_ && is_over) clock_->pause();
      else if (clock_) (void)clock_->start(game_.turn());
      if (!is_over && !is_human(game_.turn())) play(choose_move(player_types_[game_.turn()]));
      else if (!read_commands()) return;
    }
  }

 private:
  bool is_human(Player player) const { return player_types_[player] == "human"; }
  bool has_humans() const {
    return std::ranges::find(player_types_, "human") != player_types_.end();
  }

  std::string get_player_name(Player player) const {
    return std::string(to_string(get_colour(game_.rules(), player)));
  }

  Move choose_move(const std::string& player_type) {
    if (player_type == "random") return random_.choose_order_independent(game_.legal_moves());
    const auto level = find_level(player_type);
    Limits limits = level ? limits_of(*level) : Limits();
    if (clock_) limits.clock = get_time_left(*clock_, game_.turn());
    else limits.time = move_time_;
    return *engine_.search(game_, limits)->move();
  }

  void play(Move move) {
    const Player mover = game_.turn();
    if (clock_ && !clock_->press(mover))
      return print_step(get_player_name(mover) + " has run out of time.", game_.time_out(mover));
    const std::string text = get_player_name(mover) + " plays " + game_.to_san(move) + '.';
    print_step(text, game_.play(move));
    // Some variants have no automatic draw by move count.
    if (!has_humans()) (void)game_.claim_draw();
  }

  void print_step(const std::string& text, const Result<Eliminations>& result) const {
    std::cout << (result ? std::string_view(text) : result.error().message) << '\n' << std::flush;
    for (const Player player : result ? *result : Eliminations())
      std::cout << get_player_name(player) << " is out.\n";
  }

  /// Reads commands until the history changes. Returns false on `quit` or at the end of input.
  bool read_commands() {
    if (!game_.outcome().over()) std::cout << '\n' << diagram(game_) << '\n';
    for (const std::size_t steps = game_.history().size(); game_.history().size() == steps;) {
      print_prompt();
      std::string line;
      if (!std::getline(std::cin, line)) return false;
      const auto words = split_words(line);
      const std::string_view word = words.size() == 1 ? words[0] : line;
      if (word == "quit") return false;
      if (!words.empty()) dispatch_command(word);
    }
    return true;
  }

  void print_prompt() const {
    if (!game_.outcome().over())
      std::cout << get_player_name(game_.turn()) << (game_.in_check() ? ", in check" : "");
    if (clock_ && clock_->running()) {
      const auto remaining =
          std::chrono::duration_cast<std::chrono::seconds>(clock_->remaining(game_.turn())).count();
      std::cout << " (" << remaining / 60 << ':' << std::setfill('0') << std::setw(2)
                << remaining % 60 << ')';
    }
    std::cout << "> " << std::flush;
  }

  void dispatch_command(std::string_view word) {
    if (word == "undo") return undo();
    if (word == "help") std::cout << help;
    else if (game_.outcome().over()) std::cout << "The game is over: undo or quit.\n";
    else if (word == "moves") list_moves();
    else if (word == "hint") std::cout << "Try " << game_.to_san(choose_move("engine")) << ".\n";
    else if (word == "resign") resign(game_.turn());
    else if (word == "draw") claim_draw();
    else if (const auto move = game_.read_move(word)) play(*move);
    else std::cout << move.error().message << ' ' << help;
  }

  void resign(Player player) {
    print_step(get_player_name(player) + " resigns.", game_.resign(player));
  }

  void claim_draw() {
    if (const auto claimed = game_.claim_draw(); !claimed)
      std::cout << claimed.error().message << '\n';
  }

  void list_moves() const {
    for (const Move move : game_.legal_moves()) std::cout << game_.to_san(move) << ' ';
    std::cout << '\n';
  }

  /// Undoes steps up to and including the last human one.
  void undo() {
    const auto is_human_step = [this](const Step& step) { return is_human(step.player); };
    if (std::ranges::none_of(game_.history(), is_human_step))
      std::cout << "There is nothing to undo.\n";
    else
      while (!is_human_step(*game_.undo())) {}
  }

  void print_result() const {
    const Outcome outcome = game_.outcome();
    std::cout << '\n'
              << diagram(game_) << '\n'
              << outcome.reason << ':' << (outcome.drawn() ? " a draw." : "");
    for (const Player player : outcome.winners)
      std::cout << ' ' << get_player_name(player) << " wins.";
    std::cout << '\n';
  }

  AnyGame game_;
  std::vector<std::string> player_types_;
  Duration move_time_;
  Random random_;
  AnyEngine engine_;
  std::optional<Clock> clock_;
};

}  // namespace

int cli::run_play(const PlayArguments& arguments, const anychess::Catalogue& catalogue) {
  auto game = arguments.start.create_game(catalogue);
  if (!game) return report_error("--fen", game.error());
  if (arguments.players.size() > game->rules().players.size()) {
    std::cerr << "anychess: --players names more players than the variant has.\n";
    return exit_usage;
  }
  TerminalGame(*std::move(game), arguments).run();
  return 0;
}
