// The default evaluation of any variant. docs/search.md describes its parts.
#pragma once

#include <anychess/evaluation/bare_king.hpp>
#include <anychess/evaluation/hook_bonus.hpp>
#include <anychess/evaluation/king_attack.hpp>
#include <anychess/evaluation/king_safety.hpp>
#include <anychess/evaluation/loose_pieces.hpp>
#include <anychess/evaluation/material.hpp>
#include <anychess/evaluation/mobility.hpp>
#include <anychess/evaluation/pawn_structure.hpp>
#include <anychess/evaluation/piece_square.hpp>
#include <anychess/evaluation/tempo_and_pair.hpp>
#include <anychess/evaluation/weighted_sum.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// All of the library's parts, followed by `Own`.
template <class V, EvaluationPart... Own>
using Evaluation =
    WeightedSum<V, Material<V>, TempoAndPair<V>, PieceSquare<V>, Mobility<V>, KingSafety<V>,
                KingAttack<V>, LoosePieces<V>, PawnStructure<V>, BareKing<V>, HookBonus<V>, Own...>;

/// The static evaluation for `player`, in centipawns. It does not detect mates or other endings.
template <class V>
int evaluate(const Position<V>& position, Player player) {
  return detail::get_table<Evaluation<V>>(position.rules())(position, player);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
