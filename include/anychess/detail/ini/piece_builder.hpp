// Builds the movements and the zone of one piece from a variant's settings.
#pragma once

#include <anychess/detail/ini/betza.hpp>
#include <anychess/detail/ini/context.hpp>
#include <anychess/detail/ini/promotion_builder.hpp>

#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class PieceBuilder : IniBuilder {
 public:
  /// Requires that the kinds have their letters, and that a royal one has its role.
  explicit PieceBuilder(IniContext& context)
      : IniBuilder(context),
        en_passant_slots_(context.get_common_slots("enPassantTypes") | SlotSet{1} << pawn_slot),
        en_passant_squares_(context.get_squares("enPassantRegion")),
        double_step_squares_(context.get_squares("doubleStepRegion")),
        promotion_squares_(context.get_squares("promotionRegion")),
        has_en_passant_(!context.get_letters(en_passant_slots_).empty() &&
                        !is_empty(en_passant_squares_)) {}

  void build(Kind kind) {
    slot_ = context_.kind_slots[kind];
    piece_ = &rules_.pieces[kind];
    mobility_ = context_.get_mobility(slot_);
    std::vector<BetzaTerm> terms = parse_terms();
    if (const unsigned axis_mask = parse_axis_mask(); axis_mask != 0)
      for (BetzaTerm& term : terms) term.movement = term.movement.with_axis_mask(axis_mask);
    MoveSet movements;
    for (const BetzaTerm& term : terms)
      if (!term.is_initial) movements.push_back(term.movement);
    PromotionBuilder(context_, kind, movements, mobility_).build();
    const Region mobility = context_.to_region(mobility_);
    destinations_ = can_confine(kind) ? everywhere : mobility;
    piece_->zone = can_confine(kind) ? mobility : everywhere;
    for (const BetzaTerm& term : terms) {
      if (!term.is_initial) add_movement(term.movement);
      else if (settings_.is_true("doubleStep")) add_initial_term(term.movement, terms);
    }
    add_checks_on_barred_squares(movements);
    if (slot_ == pawn_slot) add_triple_step();
    add_diagonal_lines();
    set_en_passant();
    if (has_slot(settings_.get("petrifyOnCaptureTypes").slots, slot_) && is_royal())
      remove_captures();
    if (slot_ == king_slot && settings_.is_true("flyingGeneral")) add_flying_general();
    piece_->is_immobile = piece_->moves.empty();
  }

 private:
  template <class... Part>
  void reject(Cause cause, const Part&... reason) {
    settings_.reject_at(settings_.slots[slot_].location, cause, reason...);
  }

  bool is_promotion_choice(Slot slot) const {
    for (Player player = 0; player < rules_.players.size(); ++player)
      if (has_slot(settings_.get("promotionPieceTypes", player).slots, slot)) return true;
    return false;
  }

  /// Whether only its own moves and drops put the piece on a square. Its mobility region is then
  /// its zone. Otherwise the region only restricts its moves.
  bool can_confine(Kind kind) const {
    return !is_promotion_choice(slot_) && !piece_->is_promoted() &&
           (!settings_.is_true("pieceDemotion") || rules_.get_promoted_kind(kind) == no_kind) &&
           std::ranges::all_of(context_.start_pieces, [&](const auto& entry) {
             return entry.second.kind() != kind || mobility_[entry.second.owner()][entry.first];
           });
  }

  /// 0 if `pieceAxes` is not set.
  unsigned parse_axis_mask() {
    unsigned axis_mask = 0;
    const std::string& text = settings_.get("pieceAxes").text;
    for (const std::string_view word : split_words(text == "-" ? "" : std::string_view(text))) {
      const unsigned number = parse_integer<unsigned>(word).value_or(0);
      if (number == 0 || number > settings_.dimensions)
        settings_.reject("pieceAxes", Cause::range, quote(word), " is not an axis from 1 to ",
                         settings_.dimensions, '.');
      else axis_mask |= 1U << (number - 1);
    }
    return axis_mask;
  }

  std::vector<BetzaTerm> parse_terms() {
    if (slot_ == pawn_slot)
      return {{pawn.moves[0]}, {leap(exactly(0, 2)).lame().move_only(), true}, {pawn.moves[2]}};
    auto terms = IniBetzaParser(settings_.slots[slot_].betza, rules_.board.is_hexagonal()).parse();
    if (!terms) return reject(terms.error().cause, terms.error().message), std::vector<BetzaTerm>();
    if (const auto first_rank = static_cast<int>(settings_.get_number("soldierPromotionRank"));
        slot_ == find_slot("soldier") && first_rank > 1)
      terms->back().movement.origin_region = ranks(first_rank, -1);
    if (slot_ == find_slot("janggiCannon"))
      for (BetzaTerm& term : *terms) term.movement.avoids_peers = true;
    if (!rules_.board.is_unmasked() && !rules_.board.is_hexagonal() &&
        std::ranges::any_of(*terms,
                            [](const BetzaTerm& term) { return term.movement.is_hopper(); }))
      reject(Cause::unsupported, "A hopper on a board with walls is not supported.");
    return *std::move(terms);
  }

  bool is_royal() const {
    return piece_->role == Role::royal || rules_.pseudo_royalty.pieces.contains(piece_->letter);
  }

  /// A royal piece that would turn into a wall neither captures nor gives check.
  void remove_captures() {
    if (slot_ == king_slot)
      return settings_.reject("petrifyOnCaptureTypes", Cause::unsupported,
                              "The rule is not supported for king.");
    MoveSet quiet_moves;
    for (const Movement& movement : piece_->moves)
      if (movement.moves) quiet_moves.push_back(movement.move_only());
    piece_->moves = quiet_moves;
  }

  /// A piece still attacks a square that it may not enter for want of a promotion or a move.
  void add_checks_on_barred_squares(const MoveSet& movements) {
    const PlayerSquares region = context_.get_mobility(slot_);
    const Region barred = context_.select_region([&](Square square, Player player) {
      return region[player][square] && !mobility_[player][square];
    });
    for (const Movement& movement : movements)
      if (movement.captures && barred != nowhere && rules_.has_checks())
        piece_->moves.push_back(movement.check_only().to(barred));
  }

  void add_triple_step() {
    const PlayerSquares origins = context_.get_squares("tripleStepRegion");
    if (is_empty(origins)) return;
    if (has_en_passant_ &&
        (!is_everywhere(en_passant_squares_) || !is_everywhere(context_.get_mobility(slot_))))
      return settings_.reject(
          "tripleStepRegion", Cause::unsupported,
          "The rule is not supported with a region for en passant or for the pawn.");
    const Movement movement =
        leap(exactly(0, 3)).lame().move_only().from(context_.to_region(origins));
    add_movement(has_en_passant_ ? movement.double_step() : movement);
  }

  /// Four pieces, and a king that moves as a wazir, also move diagonally between those squares.
  void add_diagonal_lines() {
    const PlayerSquares squares = context_.get_squares("diagonalLines");
    if (is_empty(squares)) return;
    const std::string key =
        slot_ == king_slot && settings_.slots[slot_].betza == "W" ? "wazir" : get_slot_key(slot_);
    for (const auto& [name, movement] :
         {std::pair("wazir", leap(axes(2))), std::pair("soldier", leap(axes(2).forward())),
          std::pair("rook", ride(axes(2))),
          std::pair("janggiCannon", ride(axes(2)).hop_avoiding_peers())})
      if (key == name)
        add_movement(movement.from(context_.to_region(squares)).to(context_.to_region(squares)));
  }

  bool is_everywhere(const PlayerSquares& squares) const {
    return squares == select_squares(rules_, [](Square, Player) { return true; });
  }

  /// Omits a movement that can never be made, as when a variant shrinks its parent's board.
  void add_movement(const Movement& term) {
    const Movement movement = term.moves || term.captures ? term.to(destinations_) : term;
    if (piece_->zone == nowhere) piece_->zone = everywhere, destinations_ = nowhere;
    if (destinations_ == nowhere || !validate_region(rules_, movement.origin_region).empty())
      return;
    piece_->moves.push_back(movement);
  }

  /// An initial move of two squares in a line can be captured en passant, unless another movement
  /// makes it too. A longer one, or one that jumps, would need rules that the library lacks.
  void add_initial_term(const Movement& movement, const std::vector<BetzaTerm>& terms) {
    const auto is_also_normal = [&](const Movement& initial) {
      return std::ranges::any_of(terms, [&](const BetzaTerm& term) {
        return !term.is_initial && term.movement.moves &&
               may_coincide(rules_, term.movement, initial);
      });
    };
    Vector shape;
    movement.directions.for_each_shape(rules_.board, [&](const Vector& found) { shape = found; });
    const bool is_straight =
        std::ranges::all_of(shape.components, [&](int gap) { return gap == 0 || gap == shape[0]; });
    const bool passes_squares = movement.max_step_count > 1 || (is_straight && shape[0] > 1);
    if (!has_en_passant_ || !passes_squares)
      return add_movement(movement.from(context_.to_region(double_step_squares_)));
    Movement double_step = movement;
    if (shape[0] == 1 && movement.max_step_count == 2 &&
        movement.blocking_rule == BlockingRule::normal) {
      if (!is_also_normal(movement.range(1)))
        add_movement(movement.range(1).from(context_.to_region(double_step_squares_)));
      Directions doubled = movement.directions;
      doubled.vector =
          doubled.form == Directions::Form::axes ? shape + shape : doubled.vector + doubled.vector;
      if (doubled.form == Directions::Form::axes)
        doubled = Directions{Directions::Form::gaps, doubled.vector}.towards(doubled.headings);
      double_step = leap(doubled).lame().move_only();
    }
    if (shape[0] > 2 || !is_straight_double_step(rules_, double_step) ||
        is_also_normal(double_step))
      return reject(Cause::unsupported,
                    "En passant after this initial move is not supported. Use a lame leap such as "
                    "ifmnD, or set enPassantRegion = -.");
    add_double_step(double_step);
  }

  /// Splits the origins by whether the passed square is in the next player's en passant region.
  void add_double_step(const Movement& movement) {
    if (is_everywhere(en_passant_squares_) && (slot_ != pawn_slot || is_everywhere(mobility_)))
      return add_movement(movement.double_step().from(context_.to_region(double_step_squares_)));
    movement.directions.for_each(rules_.board, [&](const Vector& vector) {
      for (const bool allows_en_passant : {true, false}) {
        if (piece_->moves.has_overflowed()) return;
        const Region origins = context_.select_region([&](Square square, Player player) {
          const Grid& board = rules_.board;
          const Square passed = board.square_at(
              board.step(board.point(square),
                         rotate_vector(get_lame_step(vector), rules_.players[player].facing)));
          return double_step_squares_[player][square] && passed != no_square &&
                 (slot_ != pawn_slot || mobility_[player][passed]) &&
                 en_passant_squares_[(player + 1) % rules_.players.size()][passed] ==
                     allows_en_passant;
        });
        add_movement(movement.with(&Movement::directions, {Directions::Form::exact, vector})
                         .with(&Movement::allows_en_passant, allows_en_passant)
                         .from(origins));
      }
    });
  }

  /// A piece captures en passant only on a square to which it has no quiet move.
  void set_en_passant() {
    MoveSet& moves = piece_->moves;
    const bool is_capturer = has_slot(en_passant_slots_, slot_);
    const bool has_double_step = std::ranges::any_of(moves, &Movement::allows_en_passant);
    if (!is_capturer && !has_double_step) return;
    if (piece_->role != Role::ordinary)
      return reject(Cause::unsupported, "En passant by or against a royal piece is not supported.");
    piece_->role = Role::pawn;
    for (Movement& capture : moves) {
      if (!capture.captures) continue;
      capture.captures_en_passant = is_capturer && !capture.moves;
      const auto overlaps = [&](const Movement& quiet) {
        return quiet.moves && may_coincide(rules_, quiet, capture);
      };
      if (has_en_passant_ && capture.captures_en_passant && std::ranges::any_of(moves, overlaps))
        reject(Cause::unsupported,
               "En passant by a piece whose moves and captures partly overlap is not supported.");
    }
  }

  void add_flying_general() {
    if (piece_->role != Role::royal)
      return settings_.reject(
          "flyingGeneral", Cause::unsupported,
          "The rule is not supported for a king that is dropped or promoted to.");
    const Region enemy_zone = context_.select_region([&](Square square, Player player) {
      return rules_.players.size() > 2 || piece_->zone == everywhere ||
             mobility_[player ^ 1][square];
    });
    piece_->moves.push_back(ride(axes(1)).check_only().from(piece_->zone).to(enemy_zone));
  }

  SlotSet en_passant_slots_;
  PlayerSquares en_passant_squares_;
  PlayerSquares double_step_squares_;
  PlayerSquares promotion_squares_;
  bool has_en_passant_;

  /// The piece that is being built.
  Slot slot_ = 0;
  PieceType* piece_ = nullptr;
  PlayerSquares mobility_;
  Region destinations_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
