// Annotation symbols and their numeric annotation glyphs.
#pragma once

#include <anychess/core/config.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct AnnotationSymbol {
  std::string_view text;
  /// The NAG of the PGN standard, or from 140 on of ChessBase's extension. 0 means that the symbol
  /// is ignored.
  std::uint8_t glyph;
};

/// Each symbol precedes any that is its prefix. A side-dependent symbol has White's NAG.
inline constexpr auto annotation_symbols = std::to_array<AnnotationSymbol>(
    {{"!!", 3},       {"??", 4},        {"!?", 5},       {"?!", 6},       {"!", 1},
     {"?", 2},        {"\u203c", 3},    {"\u2047", 4},   {"\u2049", 5},   {"\u2048", 6},
     {"\u25a1", 7},   {"+--", 20},      {"--+", 21},     {"+/=", 14},     {"=/+", 15},
     {"+/-", 16},     {"-/+", 17},      {"+=", 14},      {"=+", 15},      {"+-", 18},
     {"-+", 19},      {"=/\u221e", 44}, {"=", 10},       {"\u221e", 13},  {"~", 13},
     {"\u2a72", 14},  {"\u2a71", 15},   {"\u00b1", 16},  {"\u2213", 17},  {"\u2a00", 22},
     {"\u2299", 22},  {"\u25cb", 26},   {"\u27f3", 32},  {"\u2191", 36},  {"\u2192", 40},
     {"\u21c6", 132}, {"\u21c4", 132},  {"\u2a01", 138}, {"\u2206", 140}, {"\u2313", 142},
     {"+", 0},        {"#", 0},         {"\u2020", 0},   {"\u2021", 0},   {"\u2026", 0}});

inline constexpr std::uint8_t novelty_glyph = 146;

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
