// The virtual interface behind `AnyGame`, and its implementation for each variant.
#pragma once

#include <anychess/detail/game/game_restorer.hpp>
#include <anychess/game/game.hpp>
#include <anychess/position/perft.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class ErasedGame {
 public:
  virtual ~ErasedGame() = default;
  virtual std::unique_ptr<ErasedGame> clone() const = 0;

  virtual std::unique_ptr<ErasedGame> restarted() const = 0;

  virtual const Rules& rules() const = 0;
  virtual const SharedVariantInfo& get_variant_info() const = 0;
  virtual Piece piece_on(Square square) const = 0;
  virtual Player turn() const = 0;
  virtual PlayerSet eliminated() const = 0;
  virtual Key key() const = 0;
  virtual std::uint32_t halfmove_clock() const = 0;
  virtual std::uint32_t move_number() const = 0;
  virtual bool in_check() const = 0;
  virtual bool has_shuffled_castling() const = 0;
  virtual std::vector<Square> get_walls() const = 0;
  virtual std::vector<Square> get_grey_pieces() const = 0;
  virtual PlayerSet get_walking_players() const = 0;
  virtual std::vector<unsigned> get_scores() const = 0;
  virtual unsigned count_in_pocket(Piece piece) const = 0;
  virtual std::vector<std::string> list_counters() const = 0;
  virtual std::string fen() const = 0;
  virtual std::string start_fen() const = 0;
  virtual std::vector<Square> checkers(Player player) const = 0;
  virtual std::vector<Square> attackers_of(Square square) const = 0;
  virtual void list_moves(std::vector<Move>& moves) const = 0;
  virtual bool is_legal(Move move) const = 0;
  virtual bool is_capture(Move move) const = 0;
  virtual Piece get_pocket_piece(Move move) const = 0;
  virtual std::string to_uci(Move move) const = 0;
  virtual Result<Move> read_uci(std::string_view uci) const = 0;
  virtual std::string to_san(Move move) const = 0;
  virtual std::string to_lan(Move move) const = 0;
  virtual Result<Move> read_san(std::string_view san, Reading reading) const = 0;
  virtual Result<Move> read_move(std::string_view text) const = 0;
  virtual std::uint64_t perft(unsigned depth, LeafMode leaf_mode) const = 0;
  virtual std::span<const Step> history() const = 0;
  virtual unsigned repetitions() const = 0;
  virtual Outcome outcome() const = 0;
  virtual int payoff(Player player) const = 0;

  virtual Result<Eliminations> play(Move move) = 0;
  virtual Result<Eliminations> perform(const Step& step) = 0;
  virtual Result<Step> undo() = 0;
  virtual Result<> restore_action(const Step& step, const SavedOutcome& saved) = 0;
  virtual Result<> restore_outcome(const SavedOutcome& saved) = 0;
};

template <class V>
class ErasedGameImpl final : public ErasedGame {
 public:
  explicit ErasedGameImpl(Game<V> game)
      : info_(share_variant_info<V>(game.rules())), game_(std::move(game)) {}
  std::unique_ptr<ErasedGame> clone() const override {
    return std::make_unique<ErasedGameImpl>(game_);
  }

  const Game<V>& game() const { return game_; }
  std::unique_ptr<ErasedGame> restarted() const override {
    return std::make_unique<ErasedGameImpl>(game_.restarted());
  }

  const Rules& rules() const override { return game_.rules(); }
  const SharedVariantInfo& get_variant_info() const override { return info_; }
  Piece piece_on(Square square) const override { return game_.piece_on(square); }
  Player turn() const override { return game_.turn(); }
  PlayerSet eliminated() const override { return game_.eliminated(); }
  Key key() const override { return game_.key(); }
  std::uint32_t halfmove_clock() const override { return game_.halfmove_clock(); }
  std::uint32_t move_number() const override { return game_.move_number(); }
  bool in_check() const override { return game_.in_check(); }
  bool has_shuffled_castling() const override { return game_.has_shuffled_castling(); }
  std::vector<Square> get_walls() const override { return to_vector(game_.get_walls()); }
  std::vector<Square> get_grey_pieces() const override {
    return to_vector(game_.get_grey_pieces());
  }
  PlayerSet get_walking_players() const override { return game_.get_walking_players(); }
  std::vector<unsigned> get_scores() const override { return game_.get_scores(); }
  unsigned count_in_pocket(Piece piece) const override { return game_.count_in_pocket(piece); }
  std::vector<std::string> list_counters() const override { return game_.list_counters(); }
  std::string fen() const override { return game_.fen(); }
  std::string start_fen() const override { return game_.start_fen(); }
  std::vector<Square> checkers(Player player) const override {
    return to_vector(game_.checkers(player));
  }
  std::vector<Square> attackers_of(Square square) const override {
    return to_vector(game_.attackers_of(square));
  }
  void list_moves(std::vector<Move>& moves) const override {
    const MoveList<V> legal = game_.legal_moves();
    moves.assign(legal.begin(), legal.end());
  }
  bool is_legal(Move move) const override { return game_.is_legal(move); }
  bool is_capture(Move move) const override { return game_.is_capture(move); }
  Piece get_pocket_piece(Move move) const override { return game_.get_pocket_piece(move); }
  std::string to_uci(Move move) const override { return game_.to_uci(move); }
  Result<Move> read_uci(std::string_view uci) const override { return game_.read_uci(uci); }
  std::string to_san(Move move) const override { return game_.to_san(move); }
  std::string to_lan(Move move) const override { return game_.to_lan(move); }
  Result<Move> read_san(std::string_view san, Reading reading) const override {
    return game_.read_san(san, reading);
  }
  Result<Move> read_move(std::string_view text) const override { return game_.read_move(text); }
  std::uint64_t perft(unsigned depth, LeafMode leaf_mode) const override {
    if (leaf_mode == LeafMode::list) return anychess::perft<LeafMode::list>(get_position(), depth);
    if (leaf_mode == LeafMode::make) return anychess::perft<LeafMode::make>(get_position(), depth);
    return anychess::perft(get_position(), depth);
  }
  std::span<const Step> history() const override { return game_.history(); }
  unsigned repetitions() const override { return game_.repetitions(); }
  Outcome outcome() const override { return game_.outcome(); }
  int payoff(Player player) const override { return game_.payoff(player); }

  Result<Eliminations> play(Move move) override { return game_.play(move); }
  Result<Eliminations> perform(const Step& step) override { return game_.perform(step); }
  Result<Step> undo() override { return game_.undo(); }
  Result<> restore_action(const Step& step, const SavedOutcome& saved) override {
    return GameRestorer::restore_action(game_, step, saved);
  }
  Result<> restore_outcome(const SavedOutcome& saved) override {
    return GameRestorer::restore_outcome(game_, saved);
  }

 private:
  const Position<V>& get_position() const { return game_.position(); }
  static std::vector<Square> to_vector(const typename V::Squares& squares) {
    return {squares.begin(), squares.end()};
  }

  SharedVariantInfo info_;
  Game<V> game_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
