// Iterates over a set of kinds: unrolled if the set is a constant, and as a loop otherwise.
#pragma once

#include <anychess/detail/utility/static_for.hpp>
#include <anychess/rules/piece.hpp>

#include <bit>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class Visit>
ANYCHESS_INLINE constexpr void for_each_kind(KindSet kinds, Visit visit) {
  for (; kinds != 0; kinds &= kinds - 1) visit(static_cast<Kind>(std::countr_zero(kinds)));
}

/// `visit` receives each kind as a `Constant`.
template <KindSet Kinds, class Visit>
ANYCHESS_INLINE constexpr void for_each_kind(Constant<Kinds> /*kinds*/, Visit visit) {
  static_for<unsigned{std::bit_width(Kinds)}>([&](auto kind) ANYCHESS_INLINE {
    if constexpr (has_kind(Kinds, kind)) visit(kind);
  });
}

/// The kinds whose `PieceType` satisfies `Predicate`. It is a `Constant` for static rules.
template <auto Predicate, class R>
constexpr auto select_kinds([[maybe_unused]] const R& rules) {
  if constexpr (R::is_static) return Constant<R::definition.get_kinds_where(Predicate)>();
  else return rules.get_kinds_where(Predicate);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
