#include <anychess/records/pgn_threads.hpp>

#include <filesystem>
#include <stdexcept>

#include "support/records.hpp"

using namespace anychess;

namespace {

/// The irregular files, repeated to fill several batches.
std::string make_large_file() {
  std::vector<std::filesystem::path> paths(
      std::filesystem::directory_iterator(get_data_path("inputs/pgn")), {});
  std::ranges::sort(paths);
  std::string text;
  while (text.size() < 600'000)
    for (const auto& path : paths) text += read_file(path.string()) + '\n';
  return text;
}

std::string describe_game(Pgn& pgn, const PgnText& text) {
  const Replay replay = pgn.replay(text);
  return std::to_string(text.number) + ' ' + text.tag("White") + ' ' + std::string(text.result) +
         ' ' + (replay ? pgn.fen() : std::to_string(text.line_of(*replay.error)));
}

auto make_worker() {
  return [pgn = Pgn(get_builtin_catalogue())](const PgnText& text) mutable {
    return describe_game(pgn, text);
  };
}

}  // namespace

TEST_CASE("Several threads give the games of a file in order") {
  const std::string file = make_large_file();
  StringList expected;
  Pgn pgn(get_builtin_catalogue());
  for (PgnReader reader = PgnReader::of(file); const PgnText* const text = reader.next();)
    expected.push_back(describe_game(pgn, *text));
  for (const unsigned thread_count : {1U, 3U}) {
    StringList actual;
    PgnReader reader = PgnReader::of(file);
    transform_games(reader, thread_count, make_worker,
                    [&](std::string line) { return actual.push_back(std::move(line)), true; });
    CHECK((actual == expected));
  }
}

TEST_CASE("A consumer stops the threads, and an exception reaches the caller") {
  const std::string file = make_large_file();
  unsigned count = 0;
  PgnReader reader = PgnReader::of(file);
  transform_games(reader, 3, make_worker, [&](const std::string&) { return ++count < 5; });
  CHECK(count == 5);

  const auto make_failing_worker = [] {
    return [](const PgnText& text) {
      if (text.number == 2) throw std::runtime_error("game 2");
      return text.number;
    };
  };
  reader = PgnReader::of(file);
  CHECK_THROWS_WITH(
      transform_games(reader, 3, make_failing_worker, [](std::size_t) { return true; }), "game 2");
}
