// The libFuzzer entry point. Each target defines `fuzz`, which checks invariants of accepted input.
#pragma once

#include <builtin_variants.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

void fuzz(std::string_view text);

inline void require(bool condition) {
  if (!condition) std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
