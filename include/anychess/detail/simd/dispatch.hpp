// Runs a call tree with the instructions of the CPU's kernel set.
//
// The tree is written once, and passes a `KernelSet` down to the kernels. Each entry point below
// inlines all of it for one target with that argument constant, so the other kernels fold away.
#pragma once

#include <anychess/core/kernel_set.hpp>

#include <type_traits>

// Marks a function that uses the instructions of a kernel set. Its signature must have no vector
// type unless all its callers have the same mark, since the calling convention depends on it.
#define ANYCHESS_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define ANYCHESS_TARGET_AVX512 \
  __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2")))

// Marks the root of a hot call tree. GCC's vectoriser would move the union of two one-word sets
// through a vector register, and at -O2 it would not unroll the loops over players and kinds.
#if defined(__clang__) || !defined(__OPTIMIZE__) || defined(ANYCHESS_NO_FORCED_INLINE)
#define ANYCHESS_ENTRY_POINT ANYCHESS_NOINLINE
#else
#define ANYCHESS_ENTRY_POINT \
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN __attribute__((optimize("no-tree-slp-vectorize,peel-loops")))
#endif

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Whether a board of `Size` squares may use `Required`. Each set that it may use is one more copy
/// of the generator, so a set that differs little from the one before it is omitted.
template <KernelSet Required, unsigned Size>
inline constexpr bool may_use_kernels =
    Required <= min_kernel_set ||
    (Required <= max_kernel_set && (Required != KernelSet::avx2_pext || Size <= 64) &&
     (Required != KernelSet::avx512 || (Size > 64 && Size <= 512)));

/// Whether `kernels` includes `Required`. It is a constant wherever the target decides it.
template <KernelSet Required>
ANYCHESS_INLINE constexpr bool has_kernels(KernelSet kernels) {
  return Required <= min_kernel_set || (Required <= max_kernel_set && Required <= kernels);
}

template <class Function>
ANYCHESS_ENTRY_POINT auto call_with_min_kernels(Function function) {
  return function(min_kernel_set);
}

#if ANYCHESS_VECTOR_BITS != 0
template <KernelSet Kernels, class Function>
ANYCHESS_ENTRY_POINT ANYCHESS_TARGET_AVX2 auto call_with_avx2(Function function) {
  return function(Kernels);
}

template <class Function>
ANYCHESS_ENTRY_POINT ANYCHESS_TARGET_AVX512 auto call_with_avx512(Function function) {
  return function(KernelSet::avx512);
}
#else
/// It is never instantiated.
template <KernelSet Kernels, class Function>
std::invoke_result_t<Function, KernelSet> call_with_avx2(Function function);
#endif

/// Returns `function(kernels)`, with the best of the active kernels for a board of `Size` squares.
/// The result must have no vector type. Capture at most two words, which are passed in registers.
template <unsigned Size, class Function>
ANYCHESS_INLINE inline auto dispatch_kernels(Function function) {
#if ANYCHESS_VECTOR_BITS != 0
  using enum KernelSet;
  [[maybe_unused]] const KernelSet kernels = get_kernel_set();
  if constexpr (avx512 > min_kernel_set && may_use_kernels<avx512, Size>)
    if (kernels >= avx512) return call_with_avx512(function);
  if constexpr (avx2_pext > min_kernel_set && may_use_kernels<avx2_pext, Size>)
    if (kernels >= avx2_pext) [[likely]]
      return call_with_avx2<avx2_pext>(function);
  if constexpr (avx2 > min_kernel_set)
    if (kernels >= avx2) [[likely]]
      return call_with_avx2<avx2>(function);
#endif
  return call_with_min_kernels(function);
}

/// As `dispatch_kernels`, for code that calls no kernel and gains only from POPCNT and BMI.
template <class Function>
ANYCHESS_INLINE inline auto dispatch_instructions(Function function) {
  if constexpr (KernelSet::avx2 > min_kernel_set && KernelSet::avx2 <= max_kernel_set)
    if (get_kernel_set() >= KernelSet::avx2) [[likely]]
      return call_with_avx2<KernelSet::avx2>(function);
  return call_with_min_kernels(function);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
