// The trained network of `knight`. docs/training.md gives the command that made it.
#pragma once
// `#embed` is an extension before C++26.
#pragma GCC system_header

#include <anychess/evaluation/network.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline Network read_knight_network() {
  static constexpr unsigned char bytes[] = {
#embed "knight.nnue"
  };
  return *Network::read({reinterpret_cast<const char*>(bytes), sizeof bytes});
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
