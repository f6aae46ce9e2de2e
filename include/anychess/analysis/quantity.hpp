// Numbers that are exact until they overflow.
#pragma once

#include <anychess/analysis/fraction.hpp>

#include <array>
#include <charconv>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A fraction, or an approximation if an intermediate result exceeded 63 bits.
class Quantity {
 public:
  constexpr Quantity(std::int64_t integer = 0) : Quantity(Fraction(integer)) {}
  constexpr Quantity(Fraction fraction) : Quantity(fraction, fraction.value()) {}

  constexpr const std::optional<Fraction>& exact() const { return exact_; }
  constexpr double value() const { return value_; }

  friend constexpr Quantity operator+(const Quantity& a, const Quantity& b) {
    return {a.exact_ && b.exact_ ? add(*a.exact_, *b.exact_) : std::nullopt, a.value_ + b.value_};
  }
  friend constexpr Quantity operator*(const Quantity& a, const Quantity& b) {
    return {a.exact_ && b.exact_ ? multiply_fractions(*a.exact_, *b.exact_) : std::nullopt,
            a.value_ * b.value_};
  }
  friend constexpr Quantity operator-(const Quantity& a, const Quantity& b) { return a + b * -1; }

  constexpr Quantity pow(unsigned exponent) const {
    Quantity power = 1;
    for (; exponent > 0; --exponent) power = power * *this;
    return power;
  }

 private:
  constexpr Quantity(std::optional<Fraction> exact, double approximation)
      : exact_(exact), value_(exact ? exact->value() : approximation) {}

  /// INT64_MIN counts as an overflow, since it cannot be negated.
  static constexpr bool multiply_checked(std::int64_t a, std::int64_t b, std::int64_t& result) {
    return !__builtin_mul_overflow(a, b, &result) && result != INT64_MIN;
  }

  static constexpr std::optional<Fraction> add(Fraction a, Fraction b) {
    const std::int64_t common = std::gcd(a.denominator(), b.denominator());
    std::int64_t left = 0;
    std::int64_t right = 0;
    std::int64_t denominator = 0;
    if (!multiply_checked(a.numerator(), b.denominator() / common, left) ||
        !multiply_checked(b.numerator(), a.denominator() / common, right) ||
        !multiply_checked(a.denominator() / common, b.denominator(), denominator) ||
        __builtin_add_overflow(left, right, &left) || left == INT64_MIN)
      return std::nullopt;
    return Fraction(left, denominator);
  }

  static constexpr std::optional<Fraction> multiply_fractions(Fraction a, Fraction b) {
    const Fraction first(a.numerator(), b.denominator());
    const Fraction second(b.numerator(), a.denominator());
    std::int64_t numerator = 0;
    std::int64_t denominator = 0;
    if (!multiply_checked(first.numerator(), second.numerator(), numerator) ||
        !multiply_checked(first.denominator(), second.denominator(), denominator))
      return std::nullopt;
    return Fraction(numerator, denominator);
  }

  std::optional<Fraction> exact_;
  double value_;
};

/// An approximation is marked with a tilde, and has ten digits: "~5.153775207e+47".
inline std::string to_string(const Quantity& quantity) {
  if (quantity.exact()) return to_string(*quantity.exact());
  std::array<char, 32> text{'~'};
  char* const last = text.data() + text.size();
  return {
      text.data(),
      std::to_chars(text.data() + 1, last, quantity.value(), std::chars_format::general, 10).ptr};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
