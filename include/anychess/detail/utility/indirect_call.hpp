// A call that is not an edge of the compiler's call graph.
#pragma once

#include <anychess/core/config.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class Function>
ANYCHESS_NOINLINE ANYCHESS_FLATTEN auto call_flattened(const Function& function) {
  return function();
}

/// Calls `function` out of line, through a pointer. GCC flattens a function completely only if it
/// is on no cycle of direct calls, so a hook that calls the generator must be separated from it.
template <class Function>
ANYCHESS_INLINE inline auto call_indirectly(const Function& function) {
  auto* pointer = &call_flattened<Function>;
  return pointer(function);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
