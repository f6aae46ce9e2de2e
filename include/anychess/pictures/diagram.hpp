// Renders a picture as ASCII text.
#pragma once

#include <anychess/pictures/picture.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class TextRenderer {
 public:
  explicit TextRenderer(const Picture& picture) : board_(picture.board), cells_(board_.size()) {
    for (Square square = 0; square < board_.size(); ++square)
      if (const auto heat = picture.get_heat(square)) cells_[square] = std::to_string(*heat);
      else if (board_.contains(square)) cells_[square] = '.';
    for (const Square square : picture.walls)
      if (board_.contains(square)) cells_[square] = '*';
    for (const Figure& figure : picture.figures)
      if (board_.contains(figure.square)) cells_[figure.square] = format_figure(figure);
    if (!picture.highlights.empty()) add_brackets(picture.highlights);
    width_ = format_file(board_.extent(0) - 1).size() + padding_.size();
    for (const std::string& cell : cells_) width_ = std::max(width_, cell.size());
    // Brackets provide their own spacing.
    if (padding_.empty()) ++width_;
  }

  std::string render() const {
    if (board_.is_hexagonal()) return render_hexagons();
    constexpr std::size_t page_width = 100;
    const std::string gap = "    ";
    const std::size_t column_count =
        (page_width + gap.size()) / (render_slice(0).back().size() + gap.size());
    std::string text;
    for (const auto& row : get_slice_rows(board_, static_cast<unsigned>(column_count))) {
      std::vector<std::string> lines;
      for (const Square corner : row) {
        const std::vector<std::string> slice_lines = render_slice(corner);
        lines.resize(slice_lines.size());
        for (std::size_t i = 0; i < slice_lines.size(); ++i)
          lines[i].append(slice_lines[i]).append(gap);
      }
      if (!text.empty()) text += '\n';
      for (const std::string& line : lines)
        text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
    }
    return text;
  }

  /// As in FEN or FEN4.
  static std::string format_figure(const Figure& figure) {
    std::string symbol =
        figure.base_letter != 0 ? std::string{'+', figure.base_letter} : std::string{figure.letter};
    if (figure.colour == Colour::black) symbol.back() = to_lower(symbol.back());
    if (figure.colour == Colour::white || figure.colour == Colour::black) return symbol;
    return (figure.colour == Colour::grey ? "d" : "") +
           std::string{figure.owner != 0 ? figure.owner
                                         : to_lower(to_string(figure.colour).front())} +
           symbol;
  }

 private:
  static std::string align_right(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
  }

  void add_brackets(const std::vector<Square>& highlights) {
    padding_ = ' ';
    for (std::string& cell : cells_) cell.insert(0, 1, ' ').push_back(' ');
    for (const Square square : highlights) {
      if (!board_.contains(square)) continue;
      cells_[square].front() = '[';
      cells_[square].back() = ']';
    }
  }

  /// Each line is half a cell high.
  std::string render_hexagons() const {
    std::vector<std::string> lines(2 * std::size_t{board_.extent(1)} + 2,
                                   std::string((width_ + 1) * (board_.extent(0) + 1), ' '));
    const auto put = [&](const Vector& point, const std::string& text) {
      const int row = get_half_row(board_, point) + 1;
      const int column = point[0] + 1;
      lines[static_cast<std::size_t>(row)].replace(static_cast<std::size_t>(column) * (width_ + 1),
                                                   width_ + 1, align_right(text, width_ + 1));
    };
    for (Square square = 0; square < board_.size(); ++square)
      if (board_.contains(square)) put(board_.point(square), cells_[square]);
    for_each_hex_label(board_, [&](const Vector& point, const std::string& label) {
      put(point, label + padding_);
    });
    std::string text;
    for (const std::string& line : lines)
      text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
    return text;
  }

  /// All of its lines have the same length.
  std::vector<std::string> render_slice(Square corner) const {
    const unsigned file_count = board_.extent(0);
    const std::size_t margin = std::to_string(board_.extent(1)).size();
    std::vector<std::string> lines;
    if (board_.dimensions() > 2)
      lines.push_back(std::string(margin + 1, ' ') + format_slice_name(board_, corner));
    for (unsigned rank = board_.extent(1); rank-- > 0;) {
      std::string& line = lines.emplace_back(align_right(std::to_string(rank + 1), margin));
      for (unsigned file = 0; file < file_count; ++file)
        line += align_right(cells_[corner + rank * file_count + file], width_);
    }
    std::string& footer = lines.emplace_back(margin, ' ');
    for (unsigned file = 0; file < file_count; ++file)
      footer += align_right(format_file(file) + padding_, width_);
    const std::size_t width = std::max(lines.front().size(), footer.size());
    for (std::string& line : lines) line.resize(width, ' ');
    return lines;
  }

  const Grid& board_;
  std::vector<std::string> cells_;
  std::string padding_;
  std::size_t width_ = 0;
};

}  // namespace detail

/// The board with its coordinates. In three or more dimensions, the slices are side by side, each
/// under its name. Highlights are in brackets, heat values are on empty squares, and pockets,
/// captions and arrows are listed below.
inline std::string diagram(const Picture& picture) {
  const Grid& board = picture.board;
  if (board.size() == 0) return {};
  std::string text = detail::TextRenderer(picture).render();
  for (const auto& row : detail::get_pocket_rows(picture)) {
    text.append(to_string(row[0].figure.colour)).append(" holds");
    for (const auto& [figure, count] : row)
      text += ' ' + (count == 1 ? "" : std::to_string(count)) +
              detail::TextRenderer::format_figure(figure);
    text += '\n';
  }
  for (const std::string& caption : picture.captions) text += caption + '\n';
  for (const auto& [from, to] : picture.arrows)
    if (board.contains(from) && board.contains(to))
      text += square_name(board, from) + " -> " + square_name(board, to) + '\n';
  return text;
}

std::string diagram(const Drawable auto& scene) { return diagram(detail::make_picture(scene, {})); }

}  // namespace ANYCHESS_ISA
}  // namespace anychess
