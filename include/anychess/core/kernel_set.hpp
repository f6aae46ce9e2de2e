// The SIMD kernels that the CPU supports, and the selection among them.
#pragma once

#include <anychess/core/config.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Each set requires the instructions of those before it. All give the same results, and list moves
/// in the same order.
enum class KernelSet : std::uint8_t {
  portable,
  avx2,       ///< AVX2, BMI1, BMI2 and POPCNT.
  avx2_pext,  ///< The same, with a fast PEXT instruction.
  avx512,     ///< AVX-512 with VBMI2.
};

namespace detail {

inline constexpr KernelSet min_kernel_set = KernelSet::ANYCHESS_MIN_KERNELS;
inline constexpr KernelSet max_kernel_set = KernelSet::ANYCHESS_MAX_KERNELS;

ANYCHESS_COLD inline KernelSet detect_kernel_set() noexcept {
  KernelSet supported = KernelSet::portable;
#if ANYCHESS_VECTOR_BITS != 0
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    // Intel's PEXT is always fast. Other vendors' is microcoded before the generation that has
    // VAES.
    supported = __builtin_cpu_is("intel") || __builtin_cpu_supports("vaes") ? KernelSet::avx2_pext
                                                                            : KernelSet::avx2;
    if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
      supported = KernelSet::avx512;
  }
#endif
  return std::clamp(supported, min_kernel_set, max_kernel_set);
}

/// Code that runs before its dynamic initialisation reads `portable`, which is always correct.
inline std::atomic<KernelSet> active_kernel_set = detect_kernel_set();

}  // namespace detail

/// The kernels in use. By default they are the fastest that the CPU and the compiler's target
/// allow.
ANYCHESS_INLINE inline KernelSet get_kernel_set() {
  if constexpr (detail::min_kernel_set == detail::max_kernel_set) return detail::min_kernel_set;
  else
    return std::max(detail::active_kernel_set.load(std::memory_order_relaxed),
                    detail::min_kernel_set);
}

/// Selects the kernels of all threads, to test or time them. Returns false, and changes nothing, if
/// the CPU or the compiler's target rules them out.
inline bool set_kernel_set(KernelSet kernels) {
  if (kernels < detail::min_kernel_set || kernels > detail::detect_kernel_set()) return false;
  detail::active_kernel_set.store(kernels, std::memory_order_relaxed);
  return true;
}

constexpr std::string_view to_string(KernelSet kernels) {
  return std::array<std::string_view, 4>{"portable", "avx2", "avx2_pext",
                                         "avx512"}[std::to_underlying(kernels)];
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
