// Closed-form metrics of the nine named pieces on side 8, for boards that are too large to search.
#pragma once

#include <anychess/analysis/displacement.hpp>
#include <anychess/analysis/quantity.hpp>
#include <anychess/pieces/orthodox.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr unsigned max_formula_dimensions = 1000;

/// As in `Metrics`. A distance is absent if there are several components, or no formula is known.
struct ClosedForms {
  Quantity least_power{};
  Quantity greatest_power{};
  Quantity mean_power{};
  Quantity components = 1;
  std::optional<unsigned> diameter{};
  std::optional<Quantity> mean_distance{};
};

namespace detail::formulas {

/// The sum of `((offset + r) / 4)^n` over the lengths `r` of a slide.
inline Quantity sum_over_lengths(int offset, unsigned n) {
  Quantity sum;
  for (int r = 1; r <= 7; ++r) sum = sum + Quantity(Fraction(offset + r, 4)).pow(n);
  return sum;
}

inline Quantity compute_mean_king_distance(unsigned n) {
  Quantity mean = 7;
  // The number of coordinate pairs, out of 32, that are within 0, 1, 2... of each other.
  for (const int within : {4, 11, 17, 22, 26, 29, 31})
    mean = mean - Quantity(Fraction(within, 32)).pow(n);
  return mean;
}

/// Equal gaps cancel in pairs. The remainder depends on which gap sizes occur an odd number of
/// times.
inline Quantity compute_mean_queen_2_distance(unsigned n) {
  constexpr std::array<std::int64_t, 7> sizes{1, 2, 3, 4, 5, 6, 7};
  std::vector<Quantity> probabilities(std::size_t{1} << sizes.size());
  probabilities[0] = 1;
  for (unsigned axis = 0; axis < n; ++axis) {
    const std::vector<Quantity> before = probabilities;
    for (unsigned odd = 0; odd < probabilities.size(); ++odd) {
      probabilities[odd] = before[odd] * Fraction(1, 8);
      for (const std::int64_t gap : sizes)
        probabilities[odd] =
            probabilities[odd] + before[odd ^ 1U << (gap - 1)] * Fraction(8 - gap, 32);
    }
  }
  const std::vector<unsigned> groups = count_balanced_groups(sizes);
  Quantity mean = Fraction(7 * std::int64_t{n}, 16);
  for (unsigned odd = 0; odd < probabilities.size(); ++odd)
    mean = mean + probabilities[odd] * (Quantity(Fraction(std::popcount(odd), 2)) - groups[odd]);
  return mean;
}

inline ClosedForms compute_for_king(unsigned n) {
  return {Quantity(2).pow(n) - 1,
          Quantity(3).pow(n) - 1,
          Quantity(Fraction(11, 4)).pow(n) - 1,
          1,
          7,
          compute_mean_king_distance(n)};
}

inline ClosedForms compute_for_knight(unsigned n) {
  const Quantity pairs = n * (n - 1);
  return {pairs, pairs * 4, pairs * Fraction(21, 8), n == 1 ? 8 : 1};
}

inline ClosedForms compute_for_rook(unsigned n) {
  const Quantity power = 7 * n;
  return {power, power, power, 1, n, power * Fraction(1, 8)};
}

inline ClosedForms compute_for_bishop_2(unsigned n) {
  const Quantity pairs = n * (n - 1);
  return {pairs * Fraction(7, 2), pairs * Fraction(13, 2), pairs * Fraction(35, 8), n == 1 ? 8 : 2};
}

inline ClosedForms compute_for_bishop_n(unsigned n) {
  if (n == 1) return compute_for_rook(n);
  return {7, Quantity(2).pow(n) * 3 + 1, sum_over_lengths(0, n), Quantity(2).pow(n - 1)};
}

inline ClosedForms compute_for_bishop_s(unsigned n) {
  if (n <= 2) return compute_for_bishop_2(n);
  const Quantity corners = Quantity(2).pow(n);
  const Quantity straight = 7 * n;
  return {(corners - n - 1) * 7, Quantity(3).pow(n + 1) + corners - straight - 4,
          sum_over_lengths(4, n) - straight - 7, 1, 3};
}

/// A queen adds the rook's moves to a bishop's. In two dimensions all three are the 2-queen.
template <ClosedForms (*ComputeForBishop)(unsigned)>
ClosedForms compute_for_queen(unsigned n) {
  if (n == 1) return compute_for_rook(n);
  const ClosedForms diagonal = ComputeForBishop(n);
  const Quantity straight = 7 * n;
  ClosedForms forms{diagonal.least_power + straight, diagonal.greatest_power + straight,
                    diagonal.mean_power + straight, 1, diagonal.diameter};
  if (n == 2 || ComputeForBishop == compute_for_bishop_2) {
    forms.diameter = n == 2 ? 2 : n / 2 + 2;
    forms.mean_distance = compute_mean_queen_2_distance(n);
  }
  return forms;
}

}  // namespace detail::formulas

/// For one of the `named_pieces`. A value that exceeds 63 bits is approximate, and one that exceeds
/// the range of `double` is an error.
inline Result<ClosedForms> closed_forms(const PieceType& piece, unsigned dimensions) {
  using namespace detail::formulas;
  if (dimensions == 0 || dimensions > max_formula_dimensions)
    return Error{Cause::range, 0, "dimensions is ", dimensions, "; expected 1 to 1,000."};
  for (const auto& [known, formulas] : {std::pair(&king, &compute_for_king),
                                        {&knight, &compute_for_knight},
                                        {&rook, &compute_for_rook},
                                        {&bishop_2, &compute_for_bishop_2},
                                        {&bishop_n, &compute_for_bishop_n},
                                        {&bishop_s, &compute_for_bishop_s},
                                        {&queen_2, &compute_for_queen<compute_for_bishop_2>},
                                        {&queen_n, &compute_for_queen<compute_for_bishop_n>},
                                        {&queen_s, &compute_for_queen<compute_for_bishop_s>}}) {
    if (piece.moves != known->moves || piece.zone != everywhere) continue;
    const ClosedForms forms = formulas(dimensions);
    if (std::isfinite(forms.greatest_power.value())) return forms;
    return Error{Cause::range, 0, "The piece's power in ", dimensions,
                 " dimensions exceeds the range of double."};
  }
  return Error{Cause::piece, 0, "There are formulas only for the nine named pieces."};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
