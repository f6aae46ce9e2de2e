#include <anychess/engine/uci_server.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

/// The engine's output for `commands`, which are separated by `|`.
std::string run_commands(std::string_view commands) {
  std::string output;
  UciServer server(get_builtin_catalogue(), get_builtin_repertoire(),
                   [&](const std::string& line) { output += line + '\n'; });
  server.receive("setoption name Hash value 1");
  for (const std::string& command : split(commands, "|"))
    if (!server.receive(command)) break;
  server.finish();
  return output;
}

/// Checks that the output contains `parts` in order.
void check_output(std::string_view commands, const StringList& parts) {
  const std::string output = run_commands(commands);
  INFO(commands << '\n' << output);
  std::size_t offset = 0;
  for (const std::string& part : parts) {
    INFO(part);
    REQUIRE((offset = output.find(part, offset)) != std::string::npos);
    offset += part.size();
  }
}

std::size_t count_best_moves(std::string_view commands) {
  return split(run_commands(commands), "bestmove").size() - 1;
}

const std::string mate_in_one = "position startpos moves f2f3 e7e5 g2g4|";

}  // namespace

TEST_CASE("The uci command lists the id and the options") {
  check_output("uci|isready",
               {"id name anychess\nid author ", "Hash type spin default 16 min 1", "Threads",
                "MultiPV", "UCI_Chess960 type check default false",
                "UCI_Variant type combo default chess var ", " var knight ", "\nuciok\nreadyok\n"});
}

TEST_CASE("UCI allows any spacing, unknown words and either case in options") {
  CHECK(run_commands("\t joho  isready \r|nonsense||debug on|stop|ponderhit|register later") ==
        "readyok\n");
  check_output("setoption name multipv value 2|setoption name UCI_VARIANT value Gardner|go depth 1",
               {"multipv 2", "bestmove"});
}

TEST_CASE("Every go is answered by one best move") {
  check_output(mate_in_one + "go depth 2",
               {"info depth 1 multipv 1 score mate 1 nodes ", " pv d8h4\nbestmove d8h4\n"});
  check_output(mate_in_one + "go mate 1", {"bestmove d8h4\n"});
  check_output(mate_in_one + "go searchmoves a7a6 nodes 50", {"nodes 50 ", "bestmove a7a6"});
  check_output(mate_in_one + "go infinite|isready|stop", {"readyok", "bestmove "});
  check_output("position fen 7k/8/6K1/8/8/8/8/R7 b|go depth 4",
               {"score mate -1", "bestmove h8g8 ponder a1a8\n"});
  CHECK(run_commands("position startpos moves f2f3 e7e5 g2g4 d8h4|go") ==
        "info depth 0 score mate 0\nbestmove 0000\n");
  CHECK(count_best_moves("go ponder wtime 100 btime 100|ponderhit") == 1);
  CHECK(count_best_moves("go ponder wtime 100 btime 100|stop|stop") == 1);
  CHECK(count_best_moves("go wtime -5 btime 9 movestogo 1|go movetime 1|go depth 0|go|quit|go") ==
        4);
  CHECK(count_best_moves(
            "setoption name UCI_Variant value four|setoption name MaxN value true|go rtime "
            "60 btime 1 rinc 1") == 1);
}

TEST_CASE("UCI_Chess960 writes castling as the king taking its rook") {
  const std::string castling_commands =
      "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1|go depth 1 searchmoves e1h1";
  check_output(castling_commands, {"bestmove e1g1"});
  check_output("setoption name UCI_Chess960 value true|" + castling_commands, {"bestmove e1h1"});
}

TEST_CASE("A rejected UCI command reports the error and changes nothing") {
  check_output(mate_in_one +
                   "setoption name UCI_Variant value draughts|setoption name Hash value 0|go depth "
                   "x depth 1",
               {"error: 'UCI_Variant'", "error: 'Hash'", "error: 'depth'", "bestmove d8h4"});
}

TEST_CASE("After a rejected position there is no move") {
  for (const StringList& row : std::vector<StringList>{
           {"position startpos moves e2e4 e2e4", "'e2e4': Move 'e2e4' is not legal"},
           {"position startpos moves e2e4 Nf6", "'Nf6'"},
           {"position startpos e2e4", "'e2e4'"},
           {"position fen 8/8 w", "'8/8 w'"},
           {"position", "''"}})
    check_output((mate_in_one + row[0])
                     .append("|go depth 1|go infinite|stop|")
                     .append(mate_in_one)
                     .append("go depth 1"),
                 {"error: " + row[1], "bestmove 0000", "bestmove 0000", "bestmove d8h4"});
}

TEST_CASE("Unknown tokens in a position are skipped") {
  for (const std::string position :
       {"foo startpos bar moves f2f3 e7e5 baz g2g4",
        "fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 foo moves f2f3 e7e5 g2g4"})
    check_output("position " + position + "|go depth 1", {"bestmove d8h4"});
}

TEST_CASE("Every search reports a score, and marks a bound") {
  check_output("position fen 7k/5Q2/8/8/8/8/8/K7 b|go depth 1",
               {"info depth 0 score cp 0\nbestmove 0000"});
  check_output("go nodes 0", {"info depth 0 multipv 1 score cp ", "bestmove "});
  const std::string output = run_commands(
      "position fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq|go depth 9");
  CHECK(output.find("bound nodes") != std::string::npos);
}

TEST_CASE("No command blocks a later stop or quit") {
  CHECK(count_best_moves(
            "go depth 99|ucinewgame|setoption name Hash value 2|isready|stop|go depth 1") == 2);
  CHECK(count_best_moves("go movetime 100000000|ucinewgame|quit") == 1);
}

TEST_CASE("go perft counts by first move") {
  check_output("position startpos moves e2e4|go perft 2",
               {"a7a6: 30\n", "\n\nNodes searched: 600\n"});
}
