// Extended Position Description: a position and a list of operations.
#pragma once

#include <anychess/notation/fen.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct EpdOperation {
  /// Such as `bm`, `id` or `D1`.
  std::string opcode;
  /// Unquoted and unescaped. Moves remain text: parse them with `read_move`.
  std::vector<std::string> operands{};

  bool operator==(const EpdOperation&) const = default;
};

/// `P` is a `Position` or an `AnyGame`.
template <class P>
struct Epd {
  P position;
  /// In input order.
  std::vector<EpdOperation> operations{};

  /// The first operation with `opcode`, or null.
  const EpdOperation* find_operation(std::string_view opcode) const {
    const auto found = std::ranges::find_if(
        operations, [&](const EpdOperation& operation) { return operation.opcode == opcode; });
    return found == operations.end() ? nullptr : &*found;
  }
};

namespace detail {

/// A backslash followed by `epd_escapes[i]` denotes `epd_escaped[i]`.
inline constexpr std::string_view epd_escapes = "\\\"nrt";
inline constexpr std::string_view epd_escaped = "\\\"\n\r\t";

inline std::string unescape_epd_string(std::string_view text) {
  std::string value;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t index = text[i] == '\\' && i + 1 < text.size() ? epd_escapes.find(text[i + 1])
                                                                     : std::string_view::npos;
    if (index == std::string_view::npos) value += text[i];
    else value += epd_escaped[index], ++i;
  }
  return value;
}

inline std::vector<EpdOperation> parse_epd_operations(std::string_view text) {
  std::vector<EpdOperation> operations;
  for (EpdScanner scanner(text); const auto opcode = scanner.take_opcode();) {
    operations.push_back({std::string(*opcode)});
    while (const auto operand = scanner.take_operand())
      operations.back().operands.push_back(operand->is_quoted ? unescape_epd_string(operand->text)
                                                              : std::string(operand->text));
  }
  return operations;
}

/// Whether the standard makes the operands of `opcode` strings, which are always quoted.
inline bool has_string_operands(std::string_view opcode) {
  return opcode == "id" || opcode == "eco" || opcode == "nic" ||
         (opcode.size() == 2 && (opcode[0] == 'c' || opcode[0] == 'v') && is_digit(opcode[1]));
}

inline void append_epd_operand(std::string& text, std::string_view operand, bool is_string) {
  const auto is_bare = [](char c) {
    return c > '"' && c < '\x7f' && c != '\'' && c != ';' && c != '\\';
  };
  text += ' ';
  if (!is_string && !operand.empty() && std::ranges::all_of(operand, is_bare)) {
    text += operand;
    return;
  }
  text += '"';
  for (const char c : operand) {
    const std::size_t index = epd_escaped.find(c);
    if (index != std::string_view::npos) text += '\\';
    text += index == std::string_view::npos ? c : epd_escapes[index];
  }
  text += '"';
}

/// `fen` is the output of `to_fen`.
inline Result<std::string> write_epd(std::string fen, bool is_fen4,
                                     std::span<const EpdOperation> operations) {
  std::vector<EpdOperation> counters;
  // Named fields follow the counters.
  std::size_t counters_end = fen.size();
  while (!is_fen4 && is_letter(fen[fen.rfind(' ', counters_end - 1) + 1]))
    counters_end = fen.rfind(' ', counters_end - 1);
  const std::string named_fields = fen.substr(counters_end);
  fen.erase(counters_end);
  for (const auto& [opcode, default_value] : {std::pair("fmvn", "1"), std::pair("hmvc", "0")}) {
    if (is_fen4) break;
    const std::size_t space = fen.rfind(' ');
    if (fen.substr(space + 1) != default_value)
      counters.insert(counters.begin(), {opcode, {fen.substr(space + 1)}});
    fen.erase(space);
  }
  fen += named_fields;
  // A letter directly after a FEN4 board would be parsed as a piece.
  if (is_fen4 && !operations.empty()) fen += " ;";
  const auto append = [&](const EpdOperation& operation) {
    fen.append(" ").append(operation.opcode);
    for (const std::string& operand : operation.operands)
      append_epd_operand(fen, operand, has_string_operands(operation.opcode));
    fen += ';';
  };
  for (std::size_t index = 0; index < operations.size(); ++index) {
    const std::string& opcode = operations[index].opcode;
    if (!EpdScanner::is_valid_opcode(opcode))
      return Error{
          Cause::syntax, index, "Invalid opcode ", quote(opcode),
          "; expected a letter followed by letters, digits or underscores, other than `moves`."};
    if (opcode != "hmvc" && opcode != "fmvn") append(operations[index]);
  }
  std::ranges::for_each(counters, append);
  if (fen.size() > max_text_length) return text_length_error;
  return fen;
}

}  // namespace detail

/// Parses one EPD record or FEN. `hmvc` and `fmvn` set the position's counters.
template <class V>
Result<Epd<Position<V>>> read_epd(std::string_view text, CastlingMode mode = CastlingMode::standard,
                                  const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  detail::ParsedFen<V> fen{{rules}};
  const auto position = detail::read_position(text, mode, fen);
  if (!position) return position.error();
  return Epd<Position<V>>{*position, detail::parse_epd_operations(
                                         text.substr(fen.operations_offset.value_or(text.size())))};
}

/// Writes one line. `hmvc` and `fmvn` come from the position, unless they are 0 and 1. The offset
/// of a `syntax` error is the index of the operation.
template <class V>
Result<std::string> to_epd(const Position<V>& position,
                           std::span<const EpdOperation> operations = {}) {
  return detail::write_epd(to_fen(position), detail::uses_fen4(position.rules()), operations);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
