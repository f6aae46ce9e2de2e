#include <anychess/notation/epd.hpp>
#include <anychess/variants/chess.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

const std::string epd_fields = "4k3/8/8/8/8/8/8/R3K3 w Q -";

using Operations = std::vector<EpdOperation>;

Operations read_operations(const std::string& text) {
  return require_value(read_epd<Chess>(epd_fields + text)).operations;
}

}  // namespace

TEST_CASE("EPD operations are read as data") {
  CHECK(read_operations("").empty());
  CHECK(
      read_operations(R"( bm Ra8+ O-O-O; id "Philidor's; \"2\""; noop; my_op a_b)") ==
      Operations{
          {"bm", {"Ra8+", "O-O-O"}}, {"id", {"Philidor's; \"2\""}}, {"noop"}, {"my_op", {"a_b"}}});
  CHECK(read_operations(" c0 \u201ca b\u201d\r\n") == Operations{{"c0", {"a b"}}});
  for (const char* const text : {" ;D1 16 ;D2 71", ";D1 16;D2 71;", " 0 1; D1 16; D2 71"})
    CHECK(read_operations(text) == Operations{{"D1", {"16"}}, {"D2", {"71"}}});
  for (const char* const text : {" hello world", " id \"open;", " bm a; 5 b;", " moves e1e2;"})
    CHECK(get_error_code(read_epd<Chess>(epd_fields + text)) == "trailing");
}

TEST_CASE("hmvc and fmvn are the position's counters") {
  const auto record =
      require_value(read_epd<Chess>(epd_fields + " fmvn 70; id \"a\\\\\"; hmvc 31"));
  CHECK(to_fen(record.position) == epd_fields + " 31 70");
  CHECK(require_value(to_epd(record.position, record.operations)) ==
        epd_fields + " id \"a\\\\\"; hmvc 31; fmvn 70;");
  for (const char* const text : {" hmvc -1;", " fmvn;", " hmvc 1 2;"})
    CHECK(get_error_code(read_fen<Chess>(epd_fields + text)) == "counter");
}

TEST_CASE("Written EPD reads back in every variant") {
  const Operations operations{{"c0", {"a\"; bm \n\\", ""}}, {"x", {"two words", "'", "e4"}}};
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    INFO(variant.name());
    AnyGame game = variant.start();
    require_value(game.play(game.legal_moves().at(0)));
    const auto record = require_value(variant.from_epd(require_value(to_epd(game, operations))));
    CHECK(record.position.fen() == game.fen());
    CHECK(*record.find_operation("c0") == operations[0]);
    CHECK(*record.find_operation("x") == operations[1]);
  }
  CHECK(get_error_code(to_epd(make_game("chess"), Operations{{"a; b"}})) == "syntax");
}
