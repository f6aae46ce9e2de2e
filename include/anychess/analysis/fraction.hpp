// Exact rational numbers.
#pragma once

#include <anychess/core/config.hpp>

#include <cstdint>
#include <numeric>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Always in lowest terms.
class Fraction {
 public:
  /// Requires a positive denominator.
  constexpr Fraction(std::int64_t numerator = 0, std::int64_t denominator = 1)
      : numerator_(numerator / std::gcd(numerator, denominator)),
        denominator_(denominator / std::gcd(numerator, denominator)) {}

  constexpr std::int64_t numerator() const { return numerator_; }
  constexpr std::int64_t denominator() const { return denominator_; }
  constexpr double value() const {
    return static_cast<double>(numerator_) / static_cast<double>(denominator_);
  }
  constexpr bool operator==(const Fraction&) const = default;

 private:
  std::int64_t numerator_;
  std::int64_t denominator_;
};

/// "7" or "21/8".
inline std::string to_string(Fraction fraction) {
  std::string text = std::to_string(fraction.numerator());
  if (fraction.denominator() != 1) text.append("/").append(std::to_string(fraction.denominator()));
  return text;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
