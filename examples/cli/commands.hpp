// The subcommands. Each takes its parsed arguments and returns the exit status.
#pragma once

#include <anychess/balance/study.hpp>
#include <anychess/game/divide.hpp>
#include <anychess/records/pgn.hpp>
#include <anychess/training/trainer.hpp>

#include <builtin_variants.hpp>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>

namespace cli {

inline constexpr int exit_rejected = 1;
inline constexpr int exit_usage = 2;

/// Makes the program exit with `exit_usage`.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws `UsageError` if there is no such variant, and `std::runtime_error` if it is invalid.
anychess::AnyVariant find_variant(const anychess::Catalogue& catalogue, const std::string& name);

anychess::Result<anychess::Network> read_network(std::string_view path);

struct NetworkArguments {
  /// By default, the variant's shipped network is used if it has one.
  std::optional<std::string> path;
  bool is_disabled = false;
};

/// Throws if the file has no network that fits `game`.
anychess::Repertoire create_repertoire(const NetworkArguments& arguments,
                                       const anychess::AnyGame& game);

/// The variant and start position of a subcommand.
struct StartArguments {
  std::string variant;
  std::optional<std::string> fen;

  anychess::Result<anychess::AnyGame> create_game(const anychess::Catalogue& catalogue) const {
    const anychess::AnyVariant selected = find_variant(catalogue, variant);
    return fen ? selected.from_fen(*fen) : selected.start();
  }
};

inline int report_error(std::string_view option, const anychess::Error& error) {
  std::cerr << "anychess: " << option << ", at byte " << error.offset << ": " << error.message
            << " (" << to_string(error.cause) << ")\n";
  return exit_rejected;
}

struct PerftArguments {
  StartArguments start;
  unsigned depth = 0;
  bool divide = false;
  anychess::DivideOptions options;
};

/// Squares are given by name.
struct Marks {
  std::vector<std::string> highlights;
  std::vector<std::string> arrows;
  std::string power;
  std::string distance;
};

struct ShowArguments {
  StartArguments start;
  std::string moves;
  std::optional<std::string> san;
  bool json = false;
  bool svg = false;
  Marks marks;
};

struct PlayArguments {
  StartArguments start;
  /// For each player: "human", "engine", "random" or a level. The remaining players are engines.
  std::vector<std::string> players;
  /// The engine's time for each move, if there is no clock.
  double seconds = 1;
  /// The initial time on each clock, or 0 for no clock.
  double minutes = 0;
  double increment = 0;
  unsigned threads = 1;
  std::optional<std::uint64_t> seed;
  NetworkArguments network;
};

struct ReplayArguments {
  std::vector<std::string> files;
  anychess::PgnDefaults defaults;
  unsigned threads = 1;
};

struct MetricsArguments {
  /// Each is accepted by `parse_piece`.
  std::vector<std::string> pieces;
  /// If it is not empty, this variant's board replaces the hypercube.
  std::string variant;
  unsigned dimensions = 0;
  unsigned side = 8;
  bool formulas = false;
  bool tsv = false;
};

struct RouteArguments {
  std::string piece;
  std::string from;
  std::string to;
  unsigned side = 8;
};

inline constexpr std::uint64_t max_studied_games = 10'000'000;

struct BalanceArguments {
  std::string variant;
  anychess::Study study;
  /// In a sweep, the count for each start position.
  std::optional<std::uint64_t> games;
  std::optional<unsigned> threads;
  std::optional<std::string> journal;
  NetworkArguments network;
  bool csv = false;
};

struct TrainArguments {
  std::string variant;
  std::string output;
  double minutes = 0;
  std::optional<unsigned> threads;
  /// Its duration and its threads are not used.
  anychess::TrainingOptions options;
};

struct CheckArguments {
  std::string path;
  /// If it is empty, all of the file's variants.
  std::vector<std::string> variants;
  anychess::testing::LawOptions laws;
  bool prints_counts = false;
};

struct DescribeArguments {
  std::string variant;
};

int run_check(const CheckArguments& arguments, std::vector<std::string> parent_paths);
int run_describe(const DescribeArguments& arguments, const anychess::Catalogue& catalogue);
int run_balance(const BalanceArguments& arguments, const anychess::Catalogue& catalogue);
int run_train(const TrainArguments& arguments, const anychess::Catalogue& catalogue);
int run_metrics(const MetricsArguments& arguments, const anychess::Catalogue& catalogue);
int run_route(const RouteArguments& arguments);
int run_variants(const anychess::Catalogue& catalogue);
int run_replay(const ReplayArguments& arguments, const anychess::Catalogue& catalogue);
int run_uci(const anychess::Catalogue& catalogue);
int run_play(const PlayArguments& arguments, const anychess::Catalogue& catalogue);
int run_perft(PerftArguments arguments, const anychess::Catalogue& catalogue);
int run_show(const ShowArguments& arguments, const anychess::Catalogue& catalogue);

}  // namespace cli
