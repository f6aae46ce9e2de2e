#include <anychess/evaluation/network_evaluation.hpp>
#include <anychess/notation/fen.hpp>
#include <anychess/variants/atomic.hpp>
#include <anychess/variants/crazyhouse.hpp>
#include <anychess/variants/duck.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/raumschach.hpp>
#include <anychess/variants/three_check.hpp>

#include <builtin_variants.hpp>
#include <ranges>
#include <set>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/kernel_sets.hpp"

using namespace anychess;

namespace {

/// It has the default weights, and a random hidden layer.
Network make_random_network(std::string_view variant, std::uint64_t seed = 1) {
  const AnyGame game = make_game(variant);
  const detail::NetworkShape shape = get_network_shape(get_builtin_repertoire(), game);
  Random random(seed);
  const auto make_rows = [&](std::size_t count, unsigned range) {
    std::vector<detail::WeightRow> rows(count);
    for (detail::WeightRow& row : rows)
      for (unsigned unit = 0; unit < detail::hidden_unit_count; ++unit)
        row.set_unit(unit, static_cast<std::uint16_t>(random.next_below(2 * range + 1) - range));
    return rows;
  };
  return Network({std::string(variant), shape.fingerprint,
                  make_feature_extractor(get_builtin_repertoire(), game)->default_weights,
                  make_rows(shape.row_count, 30), make_rows(shape.player_count, 255)});
}

template <class V>
NetworkEvaluation<V> make_network_evaluation(const Network& network) {
  NetworkEvaluation<V> evaluation;
  REQUIRE(evaluation.set_network(network));
  return evaluation;
}

/// Computes the hidden layer from scratch, in scalar code.
template <class V>
int compute_reference_score(const Network& network, const Position<V>& position, Player player) {
  const detail::NetworkParameters& parameters = get_parameters(network);
  const detail::InputLayout layout(position);
  std::vector<std::uint8_t> cells(layout.get_cell_count());
  const unsigned mirror_mask = layout.encode(position, cells.data());
  constexpr int enemy_count = V::player_count - 1;
  std::int64_t sum = 0;
  for (Player viewer = 0; viewer < V::player_count; ++viewer) {
    const unsigned view = detail::InputLayout::get_view(viewer, mirror_mask);
    const auto& outputs =
        parameters.output_rows[(viewer + V::player_count - position.turn()) % V::player_count];
    for (unsigned unit = 0; unit < detail::hidden_unit_count; ++unit) {
      const auto get_weight = [&](const detail::WeightRow& row) {
        return std::int64_t{static_cast<std::int16_t>(row.get_unit(unit))};
      };
      std::int64_t value = get_weight(parameters.input_rows[layout.get_bias_row(view)]);
      for (unsigned cell = 0; cell < cells.size(); ++cell)
        if (cells[cell] != 0)
          value += get_weight(parameters.input_rows.at(layout.get_row(view, cell, cells[cell])));
      value = std::clamp<std::int64_t>(value, 0, 128);
      sum += value * value * get_weight(outputs) * (viewer == player ? enemy_count : -1);
    }
  }
  static const Evaluation<V> linear_part;
  return linear_part(position, player, static_cast<int>(sum / 8192) / enemy_count);
}

}  // namespace

TEMPLATE_TEST_CASE("Incremental updates equal a scalar refresh, with every kernel set", "",
                   Crazyhouse, Atomic, FourPlayer, Raumschach, DuckChess) {
  const Network network = make_random_network(TestType::name);
  for (const KernelSet kernels : list_kernel_sets()) {
    const KernelSetGuard guard(kernels);
    const auto evaluation = make_network_evaluation<TestType>(network);
    Random random(2);
    Position<TestType> position = start_position<TestType>();
    for (unsigned ply = 0; ply < 60; ++ply) {
      INFO(to_fen(position));
      const Player player = ply % TestType::player_count;
      CHECK(evaluation(position, player) == compute_reference_score(network, position, player));
      position = position.has_legal_move()
                     ? position.after(random.choose_element(position.legal_moves()))
                     : start_position<TestType>();
    }
  }
}

TEST_CASE("In each view, every cell and code has a row of its own") {
  for (const std::string name : {"chess", "four", "gardner"}) {
    const AnyGame game = make_game(name);
    const Rules& rules = game.rules();
    const auto extractor = make_feature_extractor(get_builtin_repertoire(), game);
    for (unsigned view = 0; view < 2 * rules.players.size(); ++view) {
      std::multiset<unsigned> rows;
      for (Square square = 0; square < rules.board.size(); ++square)
        for (Kind kind = 0; kind < rules.pieces.size() && rules.board.contains(square); ++kind)
          for (Player owner = 0; owner < rules.players.size(); ++owner)
            rows.insert(extractor->layout.get_row(view, square, Piece(owner, kind).code()));
      CHECK(std::ranges::equal(rows, std::views::iota(std::size_t{0}, rows.size())));
    }
  }
}

TEST_CASE("Pockets, check counts and castling rights are inputs") {
  const auto get_hidden_score = []<class V>(std::string_view fen) {
    const auto position = require_value(read_fen<V>(fen));
    return make_network_evaluation<V>(make_random_network(V::name))(position, white) -
           evaluate(position, white);
  };
  const std::string board = "r3k2r/pppp4/8/8/8/8/PPPP4/R3K2R";
  CHECK(get_hidden_score.operator()<Crazyhouse>(board + "[N] w") !=
        get_hidden_score.operator()<Crazyhouse>(board + "[NN] w"));
  CHECK(get_hidden_score.operator()<Crazyhouse>(board + "[] w K") !=
        get_hidden_score.operator()<Crazyhouse>(board + "[] w Q"));
  CHECK(get_hidden_score.operator()<ThreeCheck>(board + " w - - 3+3 0 1") !=
        get_hidden_score.operator()<ThreeCheck>(board + " w - - 3+2 0 1"));
}

TEST_CASE("A network file round-trips, and any damage is rejected") {
  const std::string bytes = make_random_network("gardner").write();
  CHECK(require_value(Network::read(bytes)).write() == bytes);
  CHECK(Network::read("").error().cause == Cause::empty);
  CHECK_FALSE(Network::read(bytes + '\n'));
  for (std::size_t offset = 0; offset < bytes.size(); offset += offset < 64 ? 1 : 997) {
    std::string damaged = bytes;
    damaged[offset] ^= 4;
    CHECK_FALSE(Network::read(damaged));
    CHECK_FALSE(Network::read(bytes.substr(0, offset)));
  }
  const auto read_edited = [&](std::size_t offset, char value) {
    std::string edited = bytes.substr(0, bytes.size() - 8);
    edited[offset] = value;
    detail::append_checksum(edited);
    return Network::read(edited).error();
  };
  CHECK(read_edited(16, 2).cause == Cause::version);
  CHECK(read_edited(35, 127).message.contains("size"));
  CHECK(read_edited(bytes.size() - 9, 64).cause == Cause::range);
}

TEST_CASE("A network for other rules is rejected, and changes nothing") {
  NetworkEvaluation<ThreeCheck> evaluation;
  CHECK(evaluation.set_network(make_random_network("chess")).error().message.contains("'chess'"));
  const auto position = start_position<ThreeCheck>();
  CHECK(evaluation(position, white) == evaluate(position, white));
  CHECK_FALSE(get_builtin_repertoire().validate_network(make_random_network("chess"),
                                                        make_game("kingofthehill")));
  CHECK_FALSE(get_builtin_repertoire().validate_network(make_random_network("chess"),
                                                        make_game("chess960")));
}

TEST_CASE("Only the selective search uses a network, and only for its rules") {
  Repertoire repertoire = get_builtin_repertoire();
  repertoire.add_network(make_random_network("gardner"));
  const auto has_same_score = [&](std::string_view variant, const Limits& limits) {
    const auto search = [&](const Repertoire& used) {
      return require_value(
                 AnyEngine(used, {.hash_megabytes = 1}).search(make_game(variant), limits))
          .lines.at(0)
          .score;
    };
    return search(repertoire) == search(get_builtin_repertoire());
  };
  CHECK_FALSE(has_same_score("gardner", {.depth = 3}));
  CHECK(has_same_score("gardner", limits_of(Level::medium)));
  CHECK(has_same_score("gardner", {.depth = 3, .method = Method::max_n}));
  CHECK(has_same_score("chess", {.depth = 3}));
}
