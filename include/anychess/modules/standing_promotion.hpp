// Sittuyin's promotion, which is a move of its own.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/position/position.hpp>

#include <algorithm>
#include <functional>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A pawn promotes on its square, or with a quiet move to a square that the new piece attacks. The
/// new piece may not attack an enemy, and the move may not give check. Promotion limits apply.
struct StandingPromotion {
  char pawn = 'P';
  std::string_view choices = "F";
  /// A player's last pawn may promote anywhere.
  Region region = last_rank;

  template <detail::Capacity C>
  struct Compiled {
    constexpr Compiled(const StandingPromotion& parameters, const Rules& rules)
        : pawn_kind(rules.kind_of(parameters.pawn)),
          choice_kinds(rules.get_kinds_with(parameters.choices) &
                       ~rules.get_kinds_where(std::mem_fn(&PieceType::is_promoted))) {
      for (Player player = 0; player < rules.players.size(); ++player)
        squares[player] =
            detail::get_region_squares<SquareSet<C.square_count>>(rules, parameters.region, player);
    }

    Kind pawn_kind;
    KindSet choice_kinds;
    std::array<SquareSet<C.square_count>, C.player_count> squares{};
  };

  constexpr detail::Message validate(const Rules& rules) const {
    using namespace detail;
    const Kind kind = rules.kind_of(pawn);
    return get_first_error({require(kind != no_kind && !rules.pieces[kind].promotes(),
                                    "a pawn with no promotion zone"),
                            require(!choices.empty() && (rules.get_kinds_with(choices) &
                                                         rules.get_kinds_with(Role::royal)) == 0,
                                    "choices that are not royal"),
                            validate_piece_letters(rules, "choices", choices),
                            validate_named_region(rules, "region", region)});
  }
  std::string describe(const Rules& rules) const {
    return pawn + (" may promote to " + detail::list_letters(choices)) +
           " as a whole move, on its square or with one quiet step of the new piece, if that "
           "attacks no enemy and gives no check. Unless it is its owner's last, it must stand on " +
           detail::describe_region(rules, region) +
           ". A player who could only promote their last pawn may claim a draw.";
  }
  constexpr auto list_parameters() const { return std::tuple(pawn, choices, region); }
};

template <class Binding>
struct detail::ModuleHook<StandingPromotion, Binding> {
  void on(event::Amend auto e) const {
    const auto& parameters = Binding::get_parameters(e.rules);
    const auto pawns = e.position.pieces_of(e.player, parameters.pawn_kind);
    for (const Square from : pawns.has_multiple() ? pawns& parameters.squares[e.player] : pawns)
      for_each_kind(parameters.choice_kinds, [&](Kind kind) {
        if (is_below_promotion_limit(e.position.setup(), kind))
          add_promotions(e, from, Piece(e.player, kind));
      });
  }

  void on(event::Judge auto e) const {
    const Player player = e.position.turn();
    if (e.position.pieces_of(player).size() == 2 &&
        e.position.pieces_of(player, Binding::get_parameters(e.rules).pawn_kind).any() &&
        !e.position.in_check() && has_only_promotions(e))
      e.allow_claim("stalemate but for promotion");
  }

 private:
  ANYCHESS_NOINLINE static bool has_only_promotions(const auto& e) {
    return std::ranges::all_of(e.moves(), &Move::promotes);
  }

  ANYCHESS_NOINLINE static void add_promotions(const auto& e, Square from, Piece piece) {
    auto occupied = e.position.occupied();
    occupied.erase(from);
    auto targets = e.get_attacks(piece, from, occupied) - occupied;
    targets.insert(from);
    for (const Square to : targets& get_tables(e.rules).get_valid_squares(piece.kind(), e.player))
      if ((e.get_attacks(piece, to, occupied) & e.position.board().enemies_of(e.player)).empty() &&
          !e.position.gives_check(Move(from, to).promoting_to(piece.kind())))
        e.add_quiet(from, to, piece.kind());
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
