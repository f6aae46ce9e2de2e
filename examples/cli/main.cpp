// The anychess program: reads the command line and runs a subcommand.
#include <CLI/CLI.hpp>
#include <climits>
#include <cmath>
#include <map>

#include "../standard_streams.hpp"
#include "../variant_files.hpp"
#include "commands.hpp"
#include "pieces.hpp"

namespace {

std::string validate_piece(const std::string& name) {
  if (cli::parse_piece(name)) return "";
  std::string message = "'" + name + "' is neither a Betza string nor one of:";
  for (const anychess::NamedPiece& piece : anychess::named_pieces)
    message.append(" ").append(piece.name);
  if (const anychess::MoveSet moves = anychess::betza(name); moves.has_betza_error)
    message.append(". In the Betza term ")
        .append(moves.betza_term)
        .append(", ")
        .append(moves.betza_error);
  return message;
}

void add_variant(CLI::App& command, std::string& name) {
  command.add_option("VARIANT", name, "A name from 'anychess variants'")->required();
}

void add_start_arguments(CLI::App& command, cli::StartArguments& start) {
  add_variant(command, start.variant);
  command.add_option_function<std::string>(
      "--fen", [&](const std::string& fen) { start.fen = fen; }, "Start from this FEN or FEN4");
}

void add_network_options(CLI::App& command, cli::NetworkArguments& network) {
  CLI::Option* const path = command.add_option("--eval-file", network.path,
                                               "Evaluate with this network, from 'anychess train'");
  command.add_flag("--no-network", network.is_disabled, "Do not use the variant's shipped network")
      ->excludes(path);
}

CLI::App* add_perft(CLI::App& app, cli::PerftArguments& arguments) {
  using anychess::LeafMode;
  static const std::map<std::string, LeafMode> leaves{
      {"count", LeafMode::count}, {"list", LeafMode::list}, {"make", LeafMode::make}};
  CLI::App* const command =
      app.add_subcommand("perft", "Count the move sequences of a given length");
  add_start_arguments(*command, arguments.start);
  command->add_option("DEPTH", arguments.depth, "In plies")->required()->check(CLI::Range(0, 40));
  command
      ->add_option_function<std::string>(
          "--leaves", [&](const std::string& name) { arguments.options.leaves = leaves.at(name); },
          "At the last ply: count the moves (default), list them, or make them")
      ->check(CLI::IsMember(leaves));
  command->add_flag("--divide", arguments.divide, "Show the count for each first move");
  command->add_option("--threads", arguments.options.threads, "Default 1")
      ->check(CLI::Range(1, 1024));
  command->add_option("--hash", arguments.options.hash_megabytes, "Table size in MB; default none")
      ->check(CLI::Range(0, 1 << 20));
  return command;
}

CLI::App* add_show(CLI::App& app, cli::ShowArguments& arguments) {
  CLI::App* const command = app.add_subcommand("show", "Show a position and its legal moves");
  add_start_arguments(*command, arguments.start);
  command->add_option("--moves", arguments.moves, "Play these UCI moves first");
  command->add_option_function<std::string>(
      "--san", [&](const std::string& san) { arguments.san = san; }, "Then play this move");
  CLI::Option* const json = command->add_flag("--json", arguments.json, "Print one JSON object");
  command->add_flag("--svg", arguments.svg, "Print an SVG picture")->excludes(json);
  cli::Marks& marks = arguments.marks;
  for (CLI::Option* const list :
       {command->add_option("--highlight", marks.highlights, "Squares, such as e4,d5"),
        command->add_option("--arrow", marks.arrows, "Pairs of squares, such as e2-e4,g1-f3")})
    list->delimiter(',')->allow_extra_args(false)->excludes(json);
  CLI::Option* const power =
      command->add_option("--power", marks.power, "Map the power of the piece on this square");
  command->add_option("--distance", marks.distance, "Map the distances of the piece on this square")
      ->excludes(power->excludes(json), json);
  return command;
}

CLI::App* add_replay(CLI::App& app, cli::ReplayArguments& arguments) {
  CLI::App* const command = app.add_subcommand("replay", "Check the games of PGN or PGN4 files");
  command->add_option("FILE", arguments.files, "Or - for standard input")->required();
  command->add_option("--variant", arguments.defaults.variant, "For games with no Variant tag");
  command->add_option_function<std::string>(
      "--fen", [&](const std::string& fen) { arguments.defaults.start = fen; },
      "For games with no start in their tags");
  command->add_option("--threads", arguments.threads, "Default 1")
      ->check(CLI::Range(1U, anychess::max_threads));
  return command;
}

CLI::App* add_play(CLI::App& app, cli::PlayArguments& arguments) {
  CLI::App* const command = app.add_subcommand("play", "Play a game in the terminal");
  add_start_arguments(*command, arguments.start);
  command
      ->add_option("--players", arguments.players, "For each player; default human, then engines")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"human", "engine", "easy", "medium", "difficult", "random"}));
  command
      ->add_option("--seconds", arguments.seconds, "An engine's maximum time for a move; default 1")
      ->check(CLI::Range(0.0, 1e6));
  CLI::Option* const minutes =
      command->add_option("--minutes", arguments.minutes, "Play with a clock")
          ->check(CLI::Range(0.0, 1e6));
  command->add_option("--increment", arguments.increment, "Seconds added for each move")
      ->check(CLI::Range(0.0, 1e6))
      ->needs(minutes);
  command->add_option("--threads", arguments.threads, "Default 1")
      ->check(CLI::Range(1U, anychess::max_threads));
  command->add_option("--seed", arguments.seed, "For the random players");
  add_network_options(*command, arguments.network);
  return command;
}

CLI::App* add_metrics(CLI::App& app, cli::MetricsArguments& arguments) {
  CLI::App* const command = app.add_subcommand("metrics", "Measure pieces' power and speed");
  command->add_option("PIECE", arguments.pieces, "Names or Betza strings; default all")
      ->check(validate_piece);
  CLI::App* const board = command->add_option_group("board")->require_option(1);
  board->add_option("--dims", arguments.dimensions, "The axes of a cube")
      ->check(CLI::Range(1, INT_MAX));
  CLI::Option* const variant =
      board->add_option("--variant", arguments.variant, "A variant's board, and its pieces");
  command->add_option("--side", arguments.side, "Default 8")
      ->check(CLI::Range(1, INT_MAX))
      ->excludes(variant);
  command
      ->add_flag("--formulas", arguments.formulas,
                 "Use closed forms, for side 8 and up to 1,000 axes")
      ->excludes(variant);
  command->add_flag("--tsv", arguments.tsv, "Print tab-separated values, with the histogram");
  command->callback([&] {
    if (arguments.formulas && arguments.side != 8)
      throw CLI::ValidationError("--formulas", "the closed forms require --side 8");
  });
  return command;
}

CLI::App* add_route(CLI::App& app, cli::RouteArguments& arguments) {
  CLI::App* const command = app.add_subcommand("route", "Find a piece's shortest route on a cube");
  command->add_option("PIECE", arguments.piece, "A name or a Betza string")
      ->required()
      ->check(validate_piece);
  command->add_option("FROM", arguments.from, "Coordinates from 0, such as 0,0,3")->required();
  command->add_option("TO", arguments.to, "Coordinates from 0")->required();
  command->add_option("--side", arguments.side, "Default 8")->check(CLI::Range(1, INT_MAX));
  return command;
}

CLI::App* add_balance(CLI::App& app, cli::BalanceArguments& arguments) {
  CLI::App* const command =
      app.add_subcommand("balance", "Estimate a variant's balance by self-play");
  anychess::Study& study = arguments.study;
  add_variant(*command, arguments.variant);
  command
      ->add_option("--games", arguments.games, "Default 200; in a sweep, for each start, default 1")
      ->check(CLI::Range(std::uint64_t{1}, cli::max_studied_games));
  command->add_flag("--sweep", study.sweep, "Play every start position");
  command->add_option("--seed", study.seed)->capture_default_str();
  command->add_option("--nodes", study.nodes, "Searched for a move, on average")
      ->capture_default_str()
      ->check(CLI::Range(1, 100'000'000));
  command->add_option("--random-moves", study.random_moves, "Random opening moves for each player")
      ->capture_default_str()
      ->check(CLI::Range(0, 10'000));
  command->add_option("--most-moves", study.max_move_count, "Maximum moves for each player")
      ->capture_default_str()
      ->check(CLI::Range(1, 10'000));
  command->add_option("--threads", arguments.threads, "Default all cores, or under mpirun 1 a rank")
      ->check(CLI::Range(1, 1024));
  command->add_option("--journal", arguments.journal,
                      "Keep the games in this file, and resume from it");
  command->add_flag("--csv", arguments.csv, "Print the report as CSV");
  add_network_options(*command, arguments.network);
  return command;
}

CLI::App* add_train(CLI::App& app, cli::TrainArguments& arguments) {
  CLI::App* const command = app.add_subcommand("train", "Train an evaluation network by self-play");
  add_variant(*command, arguments.variant);
  command->add_option("--minutes", arguments.minutes, "In total, including earlier runs")
      ->required()
      ->check(CLI::Range(0.001, 1e6));
  command
      ->add_option("--output", arguments.output,
                   "The network. FILE.games keeps the games, to resume")
      ->type_name("FILE")
      ->required();
  command->add_option("--nodes", arguments.options.nodes, "Searched for a move, on average")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000));
  command->add_option("--seed", arguments.options.seed)->capture_default_str();
  command->add_option("--threads", arguments.threads, "Default all cores, or under mpirun 1 a rank")
      ->check(CLI::Range(1, 1024));
  command->callback([&] {
    if (std::isnan(arguments.minutes))
      throw CLI::ValidationError("--minutes", "it is not a number");
    if (arguments.output.empty()) throw CLI::ValidationError("--output", "the path is empty");
  });
  return command;
}

CLI::App* add_check(CLI::App& app, cli::CheckArguments& arguments) {
  CLI::App* const command =
      app.add_subcommand("check", "Validate and property-test the variants of a file");
  command->add_option("FILE", arguments.path, "In the format of variants.ini")->required();
  command->add_option("VARIANT", arguments.variants, "Default all");
  command->add_option("--games", arguments.laws.games, "Random games")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000));
  command->add_option("--plies", arguments.laws.plies, "Maximum length of a game")
      ->capture_default_str()
      ->check(CLI::Range(1, 10'000));
  command->add_option("--seed", arguments.laws.seed)->capture_default_str();
  command->add_flag("--counts", arguments.prints_counts, "Print how often each rule occurred");
  return command;
}

CLI::App* add_describe(CLI::App& app, cli::DescribeArguments& arguments) {
  CLI::App* const command = app.add_subcommand("describe", "Print a variant's rules");
  add_variant(*command, arguments.variant);
  return command;
}

int run(int argc, char** argv) {
  CLI::App app("Chess rules for any board", "anychess");
  app.require_subcommand(1);
  std::function<int()> selected;
  std::vector<std::string> paths;
  const auto register_action = [&](CLI::App* command, std::function<int()> action) {
    command->preparse_callback(
        [&selected, action = std::move(action)](std::size_t) { selected = action; });
    return command;
  };
  const auto register_with_files = [&](CLI::App* command, std::function<int()> action) {
    register_action(command, std::move(action))
        ->add_option("--variant-file", paths, "Load the variants of this file; may be repeated")
        ->allow_extra_args(false);
  };
  const auto register_with_catalogue =
      [&]<class Arguments>(CLI::App* (*add_options)(CLI::App&, Arguments&), auto run_command) {
        const auto arguments = std::make_shared<Arguments>();
        register_with_files(add_options(app, *arguments), [&paths, arguments, run_command] {
          return run_command(*arguments, create_catalogue(paths, false));
        });
      };
  cli::CheckArguments check;
  cli::RouteArguments route;
  register_with_files(app.add_subcommand("variants", "List the variants"),
                      [&] { return cli::run_variants(create_catalogue(paths, true)); });
  register_with_catalogue(add_describe, cli::run_describe);
  register_with_files(add_check(app, check), [&] { return cli::run_check(check, paths); });
  register_with_catalogue(add_perft, cli::run_perft);
  register_with_catalogue(add_show, cli::run_show);
  register_with_catalogue(add_replay, cli::run_replay);
  register_with_catalogue(add_play, cli::run_play);
  register_with_files(app.add_subcommand("uci", "Run as a UCI engine"),
                      [&] { return cli::run_uci(create_catalogue(paths, true)); });
  register_with_catalogue(add_metrics, cli::run_metrics);
  register_action(add_route(app, route), [&] { return cli::run_route(route); });
  register_with_catalogue(add_balance, cli::run_balance);
  register_with_catalogue(add_train, cli::run_train);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : cli::exit_usage;
  }
  const int status = selected();
  if (!std::cout.flush()) throw std::runtime_error("the output could not be written");
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  reserve_standard_descriptors();
  try {
    return run(argc, argv);
  } catch (const cli::UsageError& error) {
    std::cerr << "anychess: " << error.what() << '\n';
    return cli::exit_usage;
  } catch (const std::bad_alloc&) {
    std::cerr << "anychess: there is not enough memory.\n";
  } catch (const std::exception& error) {
    std::cerr << "anychess: " << error.what() << '\n';
  }
  return cli::exit_rejected;
}
