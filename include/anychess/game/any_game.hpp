// A type-erased game, for servers and GUIs that select the variant at run time.
#pragma once

#include <anychess/detail/game/erased_game.hpp>
#include <anychess/notation/epd.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A copyable value with the interface of `Game`. An invalid square, player or move gives an empty
/// result.
class AnyGame {
 public:
  template <class V>
  explicit AnyGame(Game<V> game)
      : game_(std::make_unique<detail::ErasedGameImpl<V>>(std::move(game))),
        name_(detail::get_record_name(*as<V>())) {}
  AnyGame(const AnyGame& other) : AnyGame(other.game_->clone(), other.name_) {}
  AnyGame(AnyGame&&) noexcept = default;
  AnyGame& operator=(const AnyGame& other) { return *this = AnyGame(other); }
  AnyGame& operator=(AnyGame&&) noexcept = default;
  ~AnyGame() = default;

  /// The underlying game if its variant is `V`, or else null.
  template <class V>
  const Game<V>* as() const {
    if (game_->get_variant_info()->type_id != &detail::type_tag<V>) return nullptr;
    return &static_cast<const detail::ErasedGameImpl<V>&>(*game_).game();
  }

  /// The board's shape, the players and the piece types.
  const Rules& rules() const { return game_->rules(); }
  const std::string& variant_name() const { return name_; }
  AnyGame restarted() const { return {game_->restarted(), name_}; }
  Piece piece_on(Square square) const { return game_->piece_on(square); }
  Player turn() const { return game_->turn(); }
  PlayerSet eliminated() const { return game_->eliminated(); }
  Key key() const { return game_->key(); }
  std::uint32_t halfmove_clock() const { return game_->halfmove_clock(); }
  std::uint32_t move_number() const { return game_->move_number(); }
  std::vector<Square> get_walls() const { return game_->get_walls(); }
  std::vector<Square> get_grey_pieces() const { return game_->get_grey_pieces(); }
  PlayerSet get_walking_players() const { return game_->get_walking_players(); }
  std::vector<unsigned> get_scores() const { return game_->get_scores(); }
  unsigned count_in_pocket(Piece piece) const { return game_->count_in_pocket(piece); }
  std::vector<std::string> list_counters() const { return game_->list_counters(); }
  std::string fen() const { return game_->fen(); }
  std::string start_fen() const { return game_->start_fen(); }

  std::vector<Square> checkers(Player player) const { return game_->checkers(player); }
  std::vector<Square> attackers_of(Square square) const { return game_->attackers_of(square); }
  bool in_check() const { return game_->in_check(); }
  bool has_shuffled_castling() const { return game_->has_shuffled_castling(); }

  std::vector<Move> legal_moves() const {
    std::vector<Move> moves;
    legal_moves(moves);
    return moves;
  }
  /// Replaces the contents of `moves`, reusing its capacity.
  void legal_moves(std::vector<Move>& moves) const { game_->list_moves(moves); }
  bool is_legal(Move move) const { return game_->is_legal(move); }
  bool is_capture(Move move) const { return game_->is_capture(move); }
  Piece get_pocket_piece(Move move) const { return game_->get_pocket_piece(move); }
  std::string to_uci(Move move) const { return game_->to_uci(move); }
  Result<Move> read_uci(std::string_view uci) const { return game_->read_uci(uci); }
  std::string to_san(Move move) const { return game_->to_san(move); }
  std::string to_lan(Move move) const { return game_->to_lan(move); }
  Result<Move> read_san(std::string_view san, Reading reading = Reading::forgiving) const {
    return game_->read_san(san, reading);
  }
  Result<Move> read_move(std::string_view text) const { return game_->read_move(text); }
  std::uint64_t perft(unsigned depth, LeafMode leaf_mode = LeafMode::count) const {
    return game_->perft(depth, leaf_mode);
  }

  std::span<const Step> history() const { return game_->history(); }
  unsigned repetitions() const { return game_->repetitions(); }
  Outcome outcome() const { return game_->outcome(); }
  int payoff(Player player) const { return game_->payoff(player); }

  Result<Eliminations> play(Move move) { return game_->play(move); }
  Result<Eliminations> play(std::string_view text) {
    const auto move = read_move(text);
    if (!move) return move.error();
    return play(*move);
  }
  Result<Eliminations> perform(const Step& step) { return game_->perform(step); }
  Result<Eliminations> resign(Player player) { return perform({Action::resign, player}); }
  Result<Eliminations> time_out(Player player) { return perform({Action::time_out, player}); }
  Result<> claim_draw() {
    const auto result = perform({Action::claim_draw});
    return result ? Result<>() : result.error();
  }
  Result<> add_to_pocket(Piece piece) {
    const auto result =
        perform({.action = Action::add_to_pocket, .player = piece.owner(), .kind = piece.kind()});
    return result ? Result<>() : result.error();
  }
  Result<Step> undo() { return game_->undo(); }

 private:
  friend class AnyVariant;
  friend const detail::VariantInfo* get_variant_id(const AnyGame& game) {
    return game.game_->get_variant_info().get();
  }
  friend const detail::SharedVariantInfo& get_shared_info(const AnyGame& game) {
    return game.game_->get_variant_info();
  }
  friend std::string get_record_name(const AnyGame& game) { return game.name_; }
  friend Result<> restore_action(AnyGame& game, const Step& step,
                                 const detail::SavedOutcome& saved) {
    return game.game_->restore_action(step, saved);
  }
  friend Result<> restore_outcome(AnyGame& game, const detail::SavedOutcome& saved) {
    return game.game_->restore_outcome(saved);
  }

  AnyGame(std::unique_ptr<detail::ErasedGame> game, std::string name)
      : game_(std::move(game)), name_(std::move(name)) {}

  std::unique_ptr<detail::ErasedGame> game_;
  /// A catalogue may register the variant under a name other than its own.
  std::string name_;
};

/// The current position as one line of EPD.
inline Result<std::string> to_epd(const AnyGame& game,
                                  std::span<const EpdOperation> operations = {}) {
  return detail::write_epd(game.fen(), detail::uses_fen4(game.rules()), operations);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
