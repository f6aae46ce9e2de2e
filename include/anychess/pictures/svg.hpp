// Renders a picture as self-contained SVG.
#pragma once

#include <anychess/pictures/piece_art.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <numbers>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class SvgRenderer {
 public:
  explicit SvgRenderer(const Picture& picture)
      : picture_(picture), board_(picture.board), offsets_(board_.size()) {}

  std::string render() && {
    const auto rows = get_slice_rows(board_, board_.dimensions() > 3 ? 8 : 5);
    const int width = margin + get_length(0), height = get_top_margin() + get_length(1) + margin;
    for (unsigned row = 0; row < rows.size(); ++row)
      for (unsigned column = 0; column < rows[row].size(); ++column)
        lay_out_slice(rows[row][column], {static_cast<int>(column) * width + margin,
                                          static_cast<int>(row) * height + get_top_margin()});
    const auto pocket_rows = get_pocket_rows(picture_);
    int total_width = static_cast<int>(rows[0].size()) * width + margin / 2;
    for (const auto& row : pocket_rows)
      total_width = std::max(total_width, 2 * margin + static_cast<int>(row.size()) * cell_size);
    for (const std::string& caption : picture_.captions)
      total_width = std::max(
          total_width, 2 * margin + static_cast<int>(std::min<std::size_t>(caption.size(), 1000)) *
                                        caption_height / 3);
    int bottom = static_cast<int>(rows.size()) * height;
    write_header(total_width, bottom + static_cast<int>(pocket_rows.size()) * (cell_size + 10) +
                                  static_cast<int>(picture_.captions.size()) * caption_height);
    render_squares();
    for (const Segment& line : picture_.lines) render_line(line);
    render_highlights();
    for (const Square square : picture_.walls)
      if (board_.contains(square))
        write(R"svg(<g transform="translate()svg", offsets_[square].x, " ", offsets_[square].y,
              R"svg()">)svg", wall_art, "</g>\n");
    for (const Figure& figure : picture_.figures)
      if (board_.contains(figure.square)) render_figure(figure, offsets_[figure.square]);
    for (const auto& row : pocket_rows)
      render_pocket(row, std::exchange(bottom, bottom + cell_size + 10));
    write(R"(<g font-family="sans-serif" text-anchor="middle" font-size="34" fill="#555">)");
    for (const auto& row : rows)
      for (const Square corner : row) render_coordinates(corner);
    render_numbers();
    for (const std::string& caption : picture_.captions)
      render_label(margin, (bottom += caption_height) - 22, escape_text(caption),
                   R"( text-anchor="start")");
    write("</g>\n");
    for (const Arrow& arrow : picture_.arrows) render_arrow(arrow);
    write("</svg>\n");
    return std::move(text_);
  }

 private:
  static constexpr int cell_size = 100;
  static constexpr int margin = 60;
  static constexpr int caption_height = 60;

  /// The upper left corner of a square.
  struct Offset {
    int x = 0;
    int y = 0;
  };

  /// The distance between the files of hexagons, and half of their height.
  static constexpr int hex_pitch = 96;
  static constexpr int hex_half_height = 55;

  int get_length(unsigned axis) const {
    if (!board_.is_hexagonal()) return cell_size * board_.extents()[axis];
    return (axis == 0 ? hex_pitch : 2 * hex_half_height) * board_.extents()[axis] + margin;
  }

  Offset get_hex_offset(const Vector& point) const {
    return {margin + 30 + hex_pitch * point[0],
            margin + hex_half_height * get_half_row(board_, point)};
  }
  int get_top_margin() const { return board_.dimensions() > 2 ? margin + 20 : margin / 2; }

  void add(std::string_view text) { text_ += text; }
  void add(long number) { text_ += std::to_string(number); }
  template <class... Parts>
  void write(const Parts&... parts) {
    (add(parts), ...);
  }

  void lay_out_slice(Square corner, Offset slice) {
    for (Square square = corner; square < corner + board_.extent(0) * board_.extent(1); ++square) {
      const Vector point = board_.point(square);
      offsets_[square] = board_.is_hexagonal()
                             ? get_hex_offset(point)
                             : Offset{slice.x + cell_size * point[0],
                                      slice.y + get_length(1) - cell_size * (point[1] + 1)};
    }
  }

  /// A square is 45 pixels wide, or less, down to 15, so that the picture fits in 900.
  void write_header(int width, int height) {
    const int pixels = std::clamp(900 * cell_size / std::max(width, height), 15, 45);
    write(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 )", width, " ", height,
          R"(" width=")", width * pixels / cell_size, R"(" height=")", height * pixels / cell_size,
          "\">\n", R"(<rect width="100%" height="100%" rx="20" fill="#fbf9f4"/>)", "\n");
  }

  /// From pale yellow to deep orange, as `fraction` goes from 0 to 1.
  static std::string get_heat_colour(double fraction) {
    const auto blend = [fraction](double low, double middle, double high) {
      return std::to_string(std::lround(fraction < 0.5
                                            ? std::lerp(low, middle, 2 * fraction)
                                            : std::lerp(middle, high, 2 * fraction - 1)));
    };
    return "rgb(" + blend(255, 252, 232) + ',' + blend(246, 190, 118) + ',' + blend(205, 110, 80) +
           ')';
  }

  void render_squares() {
    double min_heat = UINT_MAX;
    double max_heat = 0;
    for (Square square = 0; square < board_.size(); ++square) {
      if (const auto heat = picture_.get_heat(square)) {
        min_heat = std::min<double>(min_heat, *heat);
        max_heat = std::max<double>(max_heat, *heat);
      }
    }
    // In a heat map, squares with no value are grey, so that they are not mistaken for low values.
    const std::array shades = picture_.heat.empty() ? std::array{"#b58c64", "#eddcbc", "#d1b490"}
                                                    : std::array{"#cfcfcf", "#e4e4e4", "#dadada"};
    write(board_.is_hexagonal() ? "<g>" : R"(<g shape-rendering="crispEdges">)");
    for (Square square = 0; square < board_.size(); ++square) {
      if (!board_.contains(square)) continue;
      const auto heat = picture_.get_heat(square);
      write(R"(<path d="M)", offsets_[square].x, " ", offsets_[square].y,
            board_.is_hexagonal() ? "m18-5h64l32 55-32 55h-64l-32-55z" : "h100v100h-100z",
            R"(" fill=")",
            heat ? get_heat_colour((*heat - min_heat) / std::max(max_heat - min_heat, 1.0))
                 : shades[picture_.lines.empty() ? get_shade(board_, square) : 1],
            heat ? R"(" stroke="#fbf9f4" stroke-width="3"/>)" : R"("/>)");
    }
    write("</g>\n");
  }

  void render_line(const Segment& line) {
    if (!board_.contains(line.from) || !board_.contains(line.to)) return;
    const Offset from = offsets_[line.from], to = offsets_[line.to];
    write(R"(<path d="M)", from.x + cell_size / 2, " ", from.y + cell_size / 2, "l", to.x - from.x,
          " ", to.y - from.y, R"(" stroke="#6b4a2b" stroke-width="3" stroke-linecap="round"/>)");
  }

  void render_highlights() {
    for (const Square square : std::set(picture_.highlights.begin(), picture_.highlights.end()))
      if (board_.contains(square))
        write(R"(<path d="M)", offsets_[square].x + 4, " ", offsets_[square].y + 4,
              board_.is_hexagonal() ? "m16-5h60l30 51-30 51h-60l-30-51z" : "h92v92h-92z",
              R"(" fill="#4fc3d9" fill-opacity=".45" stroke="#1489a3" stroke-width="8"/>)", "\n");
  }

  /// Each distinct figure is defined once, and referenced wherever it appears.
  void render_figure(const Figure& figure, Offset offset) {
    const bool is_promoted = figure.base_letter != 0;
    const std::string icon = figure.icon.empty() ? get_default_icon(figure.letter) : figure.icon;
    std::string id = "anychess-" + std::string(to_string(figure.colour)) + '-';
    for (const char c : icon) id += is_letter(c) ? c : '0';
    if (is_promoted) id += "-promoted";
    if (defined_ids_.insert(id).second)
      write(R"(<defs><g id=")", id, R"(">)", piece_art(icon, figure.colour),
            is_promoted ? promotion_art : "", "</g></defs>\n");
    write(R"(<use href="#)", id, R"(" x=")", offset.x, R"(" y=")", offset.y, "\"/>\n");
  }

  /// A count above 1 is drawn in the lower right corner of its figure.
  void render_pocket(const std::vector<PocketEntry>& row, int top) {
    for (int left = margin; const auto& [figure, count] : row) {
      render_figure(figure, {left, top});
      if (count != 1)
        render_label(
            left + 98, top + 98, std::to_string(count),
            R"( font-family="sans-serif" font-size="38" font-weight="bold" text-anchor="end" fill="#222" stroke="#fbf9f4" stroke-width="8" paint-order="stroke")");
      left += cell_size;
    }
  }

  /// XML allows no control characters, even as references.
  static std::string escape_text(std::string_view text) {
    std::string escaped;
    for (const char c : text)
      escaped += c == '<'   ? "&lt;"
                 : c == '>' ? "&gt;"
                 : c == '&' ? "&amp;"
                            : std::string{c >= '\0' && c < ' ' ? ' ' : c};
    return escaped;
  }

  void render_label(int x, int y, const std::string& label, std::string_view style = "") {
    write(R"(<text x=")", x, R"(" y=")", y, "\"", style, ">", label, "</text>");
  }

  void render_coordinates(Square corner) {
    if (board_.is_hexagonal())
      return for_each_hex_label(board_, [&](const Vector& point, const std::string& label) {
        const auto [x, y] = get_hex_offset(point);
        if (is_digit(label[0])) render_label(x + 72, y + 76, label);
        else render_label(x + cell_size / 2, y + 34, label);
      });
    const Offset first = offsets_[corner];
    for (int file = 0; file < board_.extents()[0]; ++file)
      render_label(first.x + file * cell_size + cell_size / 2, first.y + cell_size + 40,
                   format_file(static_cast<unsigned>(file)));
    for (int rank = 0; rank < board_.extents()[1]; ++rank)
      render_label(first.x - 26, first.y - rank * cell_size + 62, std::to_string(rank + 1));
    if (board_.dimensions() > 2)
      render_label(first.x + get_length(0) / 2, first.y + cell_size - get_length(1) - 18,
                   format_slice_name(board_, corner), R"( font-size="48" font-weight="bold")");
    write("\n");
  }

  /// On a square with a figure, the number is drawn in the corner.
  void render_numbers() {
    std::vector<bool> is_occupied(board_.size());
    for (const Figure& figure : picture_.figures)
      if (board_.contains(figure.square)) is_occupied[figure.square] = true;
    for (Square square = 0; square < board_.size(); ++square) {
      const auto heat = picture_.get_heat(square);
      if (!heat) continue;
      const auto [x, y] = offsets_[square];
      const std::string number = std::to_string(*heat);
      if (is_occupied[square])
        render_label(x + 4, y + 24, number, R"( fill="#222" font-size="24" text-anchor="start")");
      else
        render_label(x + cell_size / 2, y + 66, number,
                     R"( fill="#222" font-size=")" +
                         std::to_string(std::min<std::size_t>(46, 140 / number.size())) + '"');
    }
  }

  /// An arrow from a square to itself is drawn as a ring.
  void render_arrow(const Arrow& arrow) {
    if (!board_.contains(arrow.from) || !board_.contains(arrow.to)) return;
    const Offset from = offsets_[arrow.from];
    const int right = offsets_[arrow.to].x - from.x;
    const int down = offsets_[arrow.to].y - from.y;
    const long length = std::lround(std::hypot(right, down));
    const long tenths = std::lround(std::atan2(down, right) * 1800 / std::numbers::pi) + 3600;
    write(R"(<path fill="#14763c" fill-opacity=".8" transform="translate()", from.x + cell_size / 2,
          " ", from.y + cell_size / 2, ") rotate(", tenths / 10, ".", tenths % 10,
          R"svg()" d=")svg");
    if (length == 0) write("M-48 0a48 48 0 1 1 0 .1zM-38 0a38 38 0 1 0 0-.1z");
    else write("M20-8H", length - 52, "v-17l42 25-42 25V8H20z");
    write("\"/>\n");
  }

  const Picture& picture_;
  const Grid& board_;
  std::vector<Offset> offsets_;
  std::set<std::string> defined_ids_;
  std::string text_;
};

}  // namespace detail

/// A complete document, which can also be embedded in HTML. It is empty if the board is too large.
inline std::string to_svg(const Picture& picture) {
  return picture.board.size() == 0 ? std::string() : detail::SvgRenderer(picture).render();
}

std::string to_svg(const Drawable auto& scene) { return to_svg(picture_of(scene)); }

}  // namespace ANYCHESS_ISA
}  // namespace anychess
