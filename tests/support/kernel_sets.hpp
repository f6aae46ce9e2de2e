// Runs a test with each kernel set that this build and CPU have.
#pragma once

#include <anychess/core/kernel_set.hpp>

#include <vector>

inline std::vector<anychess::KernelSet> list_kernel_sets() {
  using enum anychess::KernelSet;
  const anychess::KernelSet active = anychess::get_kernel_set();
  std::vector kernel_sets{portable, avx2, avx2_pext, avx512};
  std::erase_if(kernel_sets, [](auto kernels) { return !anychess::set_kernel_set(kernels); });
  anychess::set_kernel_set(active);
  return kernel_sets;
}

/// Selects a kernel set for its lifetime.
class KernelSetGuard {
 public:
  explicit KernelSetGuard(anychess::KernelSet kernels) { anychess::set_kernel_set(kernels); }
  KernelSetGuard(const KernelSetGuard&) = delete;
  KernelSetGuard& operator=(const KernelSetGuard&) = delete;
  ~KernelSetGuard() { anychess::set_kernel_set(previous_); }

 private:
  anychess::KernelSet previous_ = anychess::get_kernel_set();
};
