// The pieces as SVG paths, so that no chess font is required.
#pragma once

#include <anychess/pictures/picture.hpp>

#include <array>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Paths in a 100 by 100 box.
struct Outline {
  char letter;
  std::string_view body;
  std::string_view lines;
};

/// In the order of `outline_names`.
inline constexpr std::array<Outline, 6> outlines{
    {{'K',
      "M46 9h8v7h7v8h-7v10h-8V24h-7v-8h7z"
      "M50 42C42 29 17 30 17 48c0 11 12 15 14 27h38c2-12 14-16 14-27 0-18-25-19-33-6z"
      "M43 38c0-10 14-10 14 0 0 5-4 9-7 16-3-7-7-11-7-16z",
      "M35 66q15-5 30 0"},
     {'Q',
      "M31 75 16 32l18 21 1-32 11 29 4-33 4 33 11-29 1 32 18-21-15 43z"
      "M11 29a5 5 0 1 1 0 .1zM30 19a5 5 0 1 1 0 .1zM45 15a5 5 0 1 1 0 .1z"
      "M60 19a5 5 0 1 1 0 .1zM79 29a5 5 0 1 1 0 .1z",
      "M34 66q16-5 32 0"},
     {'R', "M32 75l3-33-8-7V17h11v8h7v-8h10v8h7v-8h11v18l-8 7 3 33z", "M40 42h20M39 66h22"},
     {'B',
      "M45 14a5 5 0 1 1 0 .1z"
      "M50 19C35 30 28 43 33 54q2 5 7 8l-5 13h30l-5-13q5-3 7-8c5-11-2-24-17-35z",
      "M57 35l-8 13M44 62h12"},
     {'N',
      "M31 75c0-15 15-19 18-30-6 4-11 4-15 7-4 4-7 7-12 4-6-3-6-7-3-12l15-20 1-11 9 8 5-8 4 9"
      "c19 4 23 28 19 53z",
      "M37 33h.1M59 32q8 11 6 33"},
     {'P', "M43 44a13 13 0 1 1 14 0l7 4v5h-7q1 14 11 22H32q10-8 11-22h-7v-5z", ""}}};

struct Palette {
  std::string_view body;
  /// For the lines and letters on the body.
  std::string_view stroke;
};

/// In the order of `Colour`.
inline constexpr std::array<Palette, 7> palettes{{{"#fffdf7", "#222"},
                                                  {"#3a3a40", "#eee"},
                                                  {"#d64541", "#fff"},
                                                  {"#3d7fd9", "#fff"},
                                                  {"#f2c230", "#222"},
                                                  {"#2f9e5b", "#fff"},
                                                  {"#9b9b9b", "#fff"}}};

/// Each closed subpath is drawn over the previous ones.
inline std::string draw_shapes(std::string_view shapes) {
  std::string art;
  for (std::size_t end = 0; (end = shapes.find('z')) != std::string_view::npos;
       shapes.remove_prefix(end + 1))
    art.append(R"(<path d=")").append(shapes.substr(0, end + 1)).append(R"("/>)");
  return art;
}

/// The icon of the chess piece with `letter`, or else the letter.
inline std::string get_default_icon(char letter) {
  for (std::size_t index = 0; index < outlines.size(); ++index)
    if (outlines[index].letter == letter) return std::string(outline_names[index]);
  return {letter};
}

/// The first two characters of `icon`, with `?` for any that is not a letter.
inline std::string get_disc_label(std::string_view icon) {
  std::string label;
  for (const char c : icon.substr(0, 2)) label += is_letter(c) ? c : '?';
  return label;
}

}  // namespace detail

/// The SVG elements of a wall in a 100 by 100 box.
inline constexpr std::string_view wall_art =
    R"(<rect x="12" y="12" width="76" height="76" rx="8" fill="#8a8f98" stroke="#222" stroke-width="3"/>)"
    R"(<path d="M12 37h76M12 63h76M50 12v25M31 37v26M69 37v26M50 63v25" stroke="#222" stroke-width="3"/>)";

/// The SVG elements that mark a promoted form, over its `piece_art`.
inline constexpr std::string_view promotion_art =
    R"(<circle cx="80" cy="20" r="16" fill="#c62828" stroke="#fff" stroke-width="3"/>)"
    R"(<path d="M71 20h18M80 11v18" stroke="#fff" stroke-width="5"/>)";

/// The SVG elements of a piece in a 100 by 100 box. `icon` is "king", "queen", "rook", "bishop",
/// "knight" or "pawn", or else one or two letters that are drawn on a disc.
inline std::string piece_art(std::string_view icon, Colour colour) {
  const detail::Palette& palette = detail::palettes[static_cast<unsigned>(colour)];
  std::string art = R"(<g stroke="#222" stroke-width="3" stroke-linejoin="round" fill=")";
  art.append(palette.body).append(R"(">)");
  for (const detail::Outline& outline : detail::outlines) {
    if (detail::get_default_icon(outline.letter) != icon) continue;
    art +=
        detail::draw_shapes(outline.body) + detail::draw_shapes("M29 75h42q6 2 6 11H23q0-9 6-11z");
    if (!outline.lines.empty())
      art.append(R"(<path fill="none" stroke-width="4" stroke-linecap="round" stroke=")")
          .append(palette.stroke)
          .append(R"(" d=")")
          .append(outline.lines)
          .append(R"("/>)");
    return art.append("</g>");
  }
  return art.append(R"(<circle cx="50" cy="50" r="42"/><text x="50" y="64" stroke="none" )")
      .append(R"(font-family="sans-serif" font-size="40" font-weight="bold" text-anchor="middle")")
      .append(R"( fill=")")
      .append(palette.stroke)
      .append(R"(">)")
      .append(detail::get_disc_label(icon))
      .append("</text></g>");
}

/// The chess piece with `letter`, or else that letter on a disc.
inline std::string piece_art(char letter, Colour colour) {
  return piece_art(detail::get_default_icon(letter), colour);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
