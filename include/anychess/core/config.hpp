// Compiler attributes, and the selection of the SIMD kernels and of their inline namespace.
#pragma once

#include <anychess/core/version.hpp>

#if __cplusplus < 202302L
#error "anychess requires C++23: compile with -std=c++23, using GCC 16 or Clang 22."
#endif

// The least and the greatest `KernelSet` that the target may support. If they differ, the CPU
// decides at run time. Define ANYCHESS_PORTABLE to use the portable kernels whatever the target. On
// Windows, GCC does not align the stack for AVX, so it uses AVX only if the target has it.
#if defined(ANYCHESS_PORTABLE) || !defined(__x86_64__) || \
    (defined(_WIN32) && !defined(__clang__) && !defined(__AVX2__))
#define ANYCHESS_VECTOR_BITS 0
#define ANYCHESS_MIN_KERNELS portable
#define ANYCHESS_MAX_KERNELS portable
#elif !defined(__AVX2__) || !defined(__BMI2__)
#define ANYCHESS_VECTOR_BITS 128
#define ANYCHESS_MIN_KERNELS portable
#define ANYCHESS_MAX_KERNELS avx512
#elif defined(__AVX512VBMI2__) && defined(__AVX512VBMI__) && defined(__AVX512VL__) && \
    defined(__AVX512VPOPCNTDQ__)
#define ANYCHESS_VECTOR_BITS 512
#define ANYCHESS_MIN_KERNELS avx512
#define ANYCHESS_MAX_KERNELS avx512
// PEXT is very slow on AMD's processors before Zen 3, and none of those has VAES or AVX-512.
#elif defined(__VAES__) || defined(__AVX512F__)
#define ANYCHESS_VECTOR_BITS 256
#define ANYCHESS_MIN_KERNELS avx2_pext
#define ANYCHESS_MAX_KERNELS avx2_pext
#else
#define ANYCHESS_VECTOR_BITS 256
#define ANYCHESS_MIN_KERNELS avx2
#define ANYCHESS_MAX_KERNELS avx2_pext
#endif

// The library's inline namespace. The same code compiles to different instructions on each x86-64
// level, and translation units that are built for different CPUs must not share it.
#define ANYCHESS_PASTE(first, second) first##second
#define ANYCHESS_JOIN(first, second) ANYCHESS_PASTE(first, second)
#define ANYCHESS_KERNELS \
  ANYCHESS_JOIN(ANYCHESS_MIN_KERNELS, ANYCHESS_JOIN(_to_, ANYCHESS_MAX_KERNELS))
#if defined(__AVX512F__)
#define ANYCHESS_ISA ANYCHESS_JOIN(ANYCHESS_KERNELS, _on_avx512)
#elif defined(__AVX2__)
#define ANYCHESS_ISA ANYCHESS_JOIN(ANYCHESS_KERNELS, _on_avx2)
#elif defined(__AVX__)
#define ANYCHESS_ISA ANYCHESS_JOIN(ANYCHESS_KERNELS, _on_avx)
#elif defined(__SSE4_2__)
#define ANYCHESS_ISA ANYCHESS_JOIN(ANYCHESS_KERNELS, _on_sse4)
#else
#define ANYCHESS_ISA ANYCHESS_KERNELS
#endif

// Forces inlining of hot call trees: `always_inline` on the callees for Clang, and `flatten` on the
// caller for GCC, which would otherwise optimise each level separately. Sanitized builds compile
// several times faster with neither.
#if !defined(__OPTIMIZE__) || defined(ANYCHESS_NO_FORCED_INLINE)
#define ANYCHESS_INLINE
#define ANYCHESS_FLATTEN
#elif defined(__clang__)
#define ANYCHESS_INLINE __attribute__((always_inline))
#define ANYCHESS_FLATTEN
#else
#define ANYCHESS_INLINE
#define ANYCHESS_FLATTEN __attribute__((flatten))
#endif

// For a small function that must be part of its caller's body under GCC too.
#define ANYCHESS_ALWAYS_INLINE __attribute__((always_inline))

// Keeps a rarely executed function out of its hot caller.
#define ANYCHESS_NOINLINE __attribute__((noinline))

// Marks initialisation and error code, which is optimised for size.
#define ANYCHESS_COLD __attribute__((noinline, cold))
