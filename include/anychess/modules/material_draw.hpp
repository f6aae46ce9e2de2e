// Declares who can no longer win, in games whose other modules rule out the proofs from the board's
// geometry.
#pragma once

#include <anychess/detail/modules/material_proofs.hpp>
#include <anychess/detail/modules/parameters.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Each proof is that of one game's home site, and holds only under that game's rules.
struct MaterialDraw {
  enum Proof : std::uint8_t { lone_king, antichess, atomic, crazyhouse, horde, xiangqi };
  static constexpr std::array<std::string_view, 6> proof_names{
      "lone-king", "antichess", "atomic", "crazyhouse", "horde", "xiangqi"};

  Proof proof = lone_king;

  template <detail::Capacity C>
  struct Compiled {
    constexpr Compiled(const MaterialDraw& parameters, const Rules& rules)
        : proof(parameters.proof) {
      for (Square square = 0; square < rules.board.size(); ++square)
        if ((square % rules.board.extent(0) + square / rules.board.extent(0)) % 2 == 0)
          dark_squares.insert(square);
    }

    Proof proof;
    SquareSet<C.square_count> dark_squares;
  };

  constexpr detail::Message validate(const Rules& rules) const {
    return proof == lone_king
               ? detail::Message()
               : detail::validate_home_game(rules, proof == xiangqi ? "KAB" : "KQRBNP");
  }

  std::string describe(const Rules& /*rules*/) const {
    return proof == lone_king
               ? "A player with only one piece cannot win, and the game is drawn if no player can."
               : "The game is drawn if neither player has the material to win, as in " +
                     std::string(proof_names[proof]) + '.';
  }

  constexpr auto list_parameters() const { return std::tuple(proof); }
};

inline constexpr MaterialDraw lone_king_draws{};

template <class Binding>
struct detail::ModuleHook<MaterialDraw, Binding> {
  void on(event::Material auto e) const {
    const auto& parameters = Binding::get_parameters(e.rules);
    const MaterialProofs proofs(e, parameters.dark_squares);
    switch (parameters.proof) {
      case MaterialDraw::lone_king: return proofs.prove_lone_king();
      case MaterialDraw::antichess: return proofs.prove_antichess();
      case MaterialDraw::atomic: return proofs.prove_atomic();
      case MaterialDraw::crazyhouse: return proofs.prove_crazyhouse();
      case MaterialDraw::horde: return proofs.prove_horde();
      case MaterialDraw::xiangqi: return proofs.prove_xiangqi();
    }
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
