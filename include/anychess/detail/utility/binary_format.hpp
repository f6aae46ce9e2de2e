// Little-endian integers and checksums, for binary files.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/detail/utility/bytes.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <std::integral T>
void append_integer(std::string& bytes, T value) {
  for (unsigned index = 0; index < sizeof value; ++index)
    bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> 8 * index);
}

/// Each step is a bijection, so any change within one aligned word changes the result.
inline std::uint64_t compute_checksum(std::string_view bytes) {
  std::uint64_t checksum = bytes.size();
  for (std::size_t offset = 0; offset < bytes.size(); offset += 8) {
    const std::string_view word = bytes.substr(offset, 8);
    checksum = Random(checksum ^ load_little_endian(word.data(), word.size())).next();
  }
  return checksum;
}

inline void append_checksum(std::string& bytes) { append_integer(bytes, compute_checksum(bytes)); }

/// Whether `bytes` ends with the checksum of the rest.
inline bool has_valid_checksum(std::string_view bytes) {
  return bytes.size() >= 8 && load_little_endian(&bytes[bytes.size() - 8]) ==
                                  compute_checksum(bytes.substr(0, bytes.size() - 8));
}

/// Past the end, it reads empty strings and zeros.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::size_t get_remaining_size() const { return bytes_.size(); }

  std::string_view take_bytes(std::size_t count) {
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(taken.size());
    return taken;
  }

  template <std::integral T>
  T take_integer() {
    std::array<char, 8> bytes{};
    take_bytes(sizeof(T)).copy(bytes.data(), sizeof(T));
    return static_cast<T>(load_little_endian(bytes.data()));
  }

 private:
  std::string_view bytes_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
