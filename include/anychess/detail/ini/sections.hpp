// Splits INI text into sections and entries, without interpreting any key.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/core/words.hpp>
#include <anychess/detail/utility/cursor.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr std::size_t max_variant_file_size = std::size_t{4} << 20;

namespace detail {

inline constexpr std::size_t max_section_count = 10'000;
inline constexpr std::size_t max_entry_count = 500;
inline constexpr unsigned max_inheritance_depth = 64;

struct IniLocation {
  /// The error "file:line: key: reason", whose offset is the line number.
  template <class... Part>
  Error make_error(Cause cause, const Part&... reason) const {
    return {cause, line_number, get_prefix(), reason...};
  }

  std::string get_prefix() const {
    constexpr std::size_t max_length = 60;
    const std::string file = file_name->size() <= max_length
                                 ? *file_name
                                 : "..." + file_name->substr(file_name->size() - max_length);
    return file + ':' + std::to_string(line_number) + ": " +
           (key.empty() ? "" : key.substr(0, max_length) + ": ");
  }

  std::shared_ptr<const std::string> file_name;
  std::size_t line_number = 0;
  std::string key{};
};

struct IniEntry {
  IniLocation location;
  std::string value;
};

struct IniSection {
  std::string name;
  /// Its key is the section's header.
  IniLocation location;
  std::shared_ptr<const IniSection> parent{};
  unsigned depth = 0;
  std::vector<IniEntry> entries{};
  /// The first syntax error, which rejects the variant and those that inherit from it.
  std::optional<Error> error{};
};

using IniSections = std::map<std::string, std::shared_ptr<const IniSection>, std::less<>>;

/// The line as ASCII, with no comment and no surrounding spaces. A comment starts with `#` or `;`,
/// at the start of the line or after a space. Display names keep the letters that ASCII lacks.
inline std::string normalize_ini_line(std::string_view line) {
  std::string ascii;
  for (Cursor text(line); !text.is_at_end();) {
    if ((text.peek() == '#' || text.peek() == ';') && (ascii.empty() || ascii.back() == ' ')) break;
    const std::size_t offset = text.offset();
    const bool is_underscore = text.get_code_point() == '_';
    const char c = text.take();
    if (c == '?' &&
        (trim_spaces(ascii).starts_with("title") || trim_spaces(ascii).starts_with("pieceNames")))
      ascii += line.substr(offset, text.offset() - offset);
    else ascii += is_underscore ? '_' : c;
  }
  return std::string(trim_spaces(ascii));
}

/// Converts UTF-16 that starts with a byte order mark. Only the characters that `Cursor` normalises
/// matter, and each of those is one code unit.
inline std::string decode_utf16(std::string_view bytes) {
  const std::size_t high_index = bytes[0] == '\xfe' ? 0 : 1;
  std::string text;
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const unsigned unit = static_cast<unsigned char>(bytes[high_index]) * 256U +
                          static_cast<unsigned char>(bytes[1 - high_index]);
    if (unit >= 0x800) text += static_cast<char>(0xe0 | unit >> 12);
    if (unit >= 0x80) text += static_cast<char>((unit >= 0x800 ? 0x80 : 0xc0) | (unit >> 6 & 0x3f));
    text += static_cast<char>(unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit);
  }
  return text;
}

class SectionReader {
 public:
  /// New sections are added to `sections`, which has the possible parents.
  SectionReader(std::string_view file_name, IniSections& sections)
      : location_{std::make_shared<const std::string>(file_name)}, sections_(sections) {}

  Result<> read(std::string_view text) {
    if (text.size() > max_variant_file_size)
      return location_.make_error(Cause::length, "The file exceeds the limit of 4 MB.");
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
      return read_lines(decode_utf16(text));
    return read_lines(text);
  }

  /// The names of the new sections, in order.
  std::vector<std::string> names;
  /// The errors that belong to no variant.
  std::vector<Error> errors;

 private:
  Result<> read_lines(std::string_view text) {
    constexpr std::size_t max_error_count = 100;
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
      ++location_.line_number;
      if (line.contains('\0'))
        return location_.make_error(Cause::syntax,
                                    "The line has a NUL byte; expected text in UTF-8.");
      if (line.size() > max_text_length)
        reject(location_.make_error(Cause::length, "The line exceeds the limit of 65,536 bytes."));
      else read_line(normalize_ini_line(line));
      if (names.size() > max_section_count)
        return location_.make_error(Cause::length, "The file has more than 10,000 variants.");
      if (errors.size() > max_error_count) return errors.front();
    }
    return {};
  }

  void reject(const Error& error) {
    if (!current_) errors.push_back(error);
    else if (!current_->error) current_->error = error;
  }

  void read_line(std::string_view line) {
    if (line.empty()) return;
    if (line.front() == '[') return read_header(line);
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || equals == 0)
      return reject(location_.make_error(Cause::syntax, quote(line),
                                         " is neither a [section] nor a key = value."));
    const IniLocation location{location_.file_name, location_.line_number,
                               std::string(trim_spaces(line.substr(0, equals)))};
    if (!current_)
      return reject(location.make_error(Cause::syntax, "The key precedes the first [section]."));
    if (current_->entries.size() == max_entry_count)
      return reject(location.make_error(Cause::length, "The section has more than 500 keys."));
    current_->entries.push_back({location, std::string(trim_spaces(line.substr(equals + 1)))});
  }

  void read_header(std::string_view line) {
    const IniLocation location{location_.file_name, location_.line_number, std::string(line)};
    const std::string_view header = line.substr(1, line.size() - 2);
    const std::size_t colon = std::min(header.find(':'), header.size());
    current_ =
        std::make_shared<IniSection>(std::string(trim_spaces(header.substr(0, colon))), location);
    // The entries of a section that is not registered are read and discarded.
    if (line.back() != ']' || current_->name.empty())
      return errors.push_back(
          location.make_error(Cause::syntax, "Expected [name] or [name:parent]."));
    const auto existing = sections_.find(current_->name);
    if (existing != sections_.end() && existing->second->location.file_name == location.file_name)
      return errors.push_back(location.make_error(Cause::ambiguous, "Line ",
                                                  existing->second->location.line_number,
                                                  " already defines this variant."));
    if (colon < header.size()) set_parent(trim_spaces(header.substr(colon + 1)));
    names.push_back(current_->name);
    sections_.insert_or_assign(current_->name, current_);
  }

  void set_parent(std::string_view name) {
    const auto parent = sections_.find(name);
    if (parent == sections_.end())
      return reject(current_->location.make_error(Cause::variant, "The parent ", quote(name),
                                                  " is neither built in nor defined earlier."));
    if (parent->second->depth == max_inheritance_depth)
      return reject(
          current_->location.make_error(Cause::length, "The variant has more than 64 ancestors."));
    current_->parent = parent->second;
    current_->depth = parent->second->depth + 1;
  }

  IniLocation location_;
  IniSections& sections_;
  std::shared_ptr<IniSection> current_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
