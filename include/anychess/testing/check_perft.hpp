// Compares a variant's perft counts with another program's, and locates the first difference.
#pragma once

#include <anychess/detail/utility/parse_integer.hpp>
#include <anychess/notation/epd.hpp>
#include <anychess/notation/uci.hpp>
#include <anychess/position/perft.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

/// For each legal move, in UCI, the number of move sequences that start with it.
using Divide = std::map<std::string, std::uint64_t>;

struct PerftOptions {
  /// Larger counts in the file are skipped.
  std::uint64_t max_count = 10'000'000;
  /// Returns the other program's divide for a FEN and a depth. An empty result stops the search for
  /// the difference at that position.
  std::function<Divide(const std::string& fen, unsigned depth)> divide{};
};

/// Converts to true if all counts agree. Otherwise it describes the first mismatch, which `<<`
/// prints.
struct [[nodiscard]] PerftReport {
  /// Empty if all counts agree.
  std::string error;
  /// One-based, or 0 if the error is not specific to a line.
  std::size_t line_number = 0;
  /// The deepest position that is known to differ, and the moves that lead to it, in UCI.
  std::string fen{};
  std::string moves{};
  /// The move of `fen` at which the divides differ, if one was given.
  std::string move{};
  std::size_t checked_count = 0;

  explicit operator bool() const { return error.empty(); }

  friend std::ostream& operator<<(std::ostream& stream, const PerftReport& report) {
    if (report) return stream << report.checked_count << " perft counts agree.";
    if (report.line_number != 0) stream << "Line " << report.line_number << ": ";
    stream << report.error;
    if (!report.moves.empty()) stream << "\n  after: " << report.moves;
    return report.fen.empty() ? stream : stream << "\n  fen:   " << report.fen;
  }
};

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Descends through the differing counts to a move that only one program generates.
template <class V>
void find_differing_move(const Position<V>& position, unsigned depth,
                         const testing::PerftOptions& options, testing::PerftReport& report) {
  const std::string fen = to_fen(position);
  const testing::Divide expected =
      options.divide && depth != 0 ? options.divide(fen, depth) : testing::Divide();
  if (expected.empty()) return;
  if (!report.move.empty()) report.moves += (report.moves.empty() ? "" : " ") + report.move;
  report.fen = fen;
  report.move.clear();
  std::map<Move, std::uint64_t> counts;
  for (const auto& [text, count] : expected) {
    if (const auto move = read_uci(position, text)) counts[*move] = count;
    else if (report.move.empty()) report.move = text;
  }
  if (!report.move.empty()) return void(report.error += " The variant lacks " + report.move + '.');
  for (const Move move : position.legal_moves())
    if (!counts.contains(move) && (report.move.empty() || to_uci(position, move) < report.move))
      report.move = to_uci(position, move);
  if (!report.move.empty())
    return void(report.error += " The variant wrongly has " + report.move + '.');
  for (const auto& [move, count] : counts) {
    if (perft(position.after(move), depth - 1) == count) continue;
    report.move = to_uci(position, move);
    const std::size_t length = report.error.size();
    find_differing_move(position.after(move), depth - 1, options, report);
    if (report.error.size() == length && !report.move.empty())
      report.error += " The counts differ after " + report.move + '.';
    return;
  }
}

template <class V>
void check_perft_line(const RulesOf<V>& rules, const std::string& line,
                      const testing::PerftOptions& options, testing::PerftReport& report) {
  const auto epd = read_epd<V>(line, CastlingMode::standard, rules);
  if (!epd) return void(report.error = epd.error().message);
  for (const auto& [opcode, operands] : epd->operations) {
    const auto depth =
        opcode.starts_with('D') ? parse_integer<unsigned>(opcode.substr(1)) : std::nullopt;
    if (!depth) continue;
    const auto expected =
        operands.size() == 1 ? parse_integer<std::uint64_t>(operands[0]) : std::nullopt;
    if (!expected) return void(report.error = opcode + " needs one count below 2^64.");
    if (*expected > options.max_count) continue;
    ++report.checked_count;
    const std::uint64_t count = perft(epd->position, *depth);
    if (count == *expected) continue;
    report.error = "At depth " + std::to_string(*depth) + " the count is " + std::to_string(count) +
                   ", not " + operands[0] + '.';
    report.fen = to_fen(epd->position);
    return find_differing_move(epd->position, *depth, options, report);
  }
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

/// Each line of `epd` is a position and counts such as `;D1 20 ;D2 400`. Blank lines and those that
/// start with `#` are skipped. Input with no count to check is an error.
template <class V>
PerftReport check_perft(std::istream& epd, const PerftOptions& options = {},
                        const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  PerftReport report;
  for (std::string line; report && std::getline(epd, line);) {
    ++report.line_number;
    detail::Cursor text(line);
    text.skip_spaces();
    if (!text.is_at_end() && text.peek() != '#')
      detail::check_perft_line<V>(rules, line, options, report);
  }
  if (report) report.line_number = 0;
  if (report && (epd.bad() || report.checked_count == 0))
    report.error =
        "The input could not be read, or has no count of at most max_count, such as ;D1 20.";
  return report;
}

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
