// Splits a PGN or PGN4 file of any size into games. It buffers one game at a time.
#pragma once

#include <anychess/detail/pgn/lexer.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <istream>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

class PgnReader {
 public:
  /// Writes up to `size` bytes to `output`, and returns their number. 0 means the end of the file.
  using Source = std::function<std::size_t(char* output, std::size_t size)>;

  explicit PgnReader(Source source) : source_(std::move(source)) {}

  /// `stream` must outlive the reader. If it is not open, or fails before its end, the last game
  /// has a `lexer_error`.
  explicit PgnReader(std::istream& stream)
      : source_([&stream](char* output, std::size_t size) {
          return static_cast<std::size_t>(
              stream.read(output, static_cast<std::streamsize>(size)).gcount());
        }),
        stream_(&stream) {}

  /// `text` must outlive the reader.
  static PgnReader of(std::string_view text) {
    PgnReader reader([text](char* output, std::size_t size) mutable {
      const std::size_t count = text.copy(output, size);
      text.remove_prefix(count);
      return count;
    });
    reader.chunk_size_ = std::min(reader.chunk_size_, text.size() + 1);
    return reader;
  }

  /// The next game, which may be invalid, or null after the last.
  const PgnText* next() {
    if (std::exchange(needs_resync_, false)) find_next_game();
    else consume(game_.source.size());
    for (;; refill()) {
      clear_game();
      if (buffer_.empty()) continue;
      if (game_.number == 0 && is_binary()) return report_binary_file();
      detail::PgnLexer lexer(get_buffered_text(), game_);
      game_.source = get_buffered_text().substr(0, lexer.read(is_exhausted_));
      const bool is_complete =
          is_exhausted_ || game_.source.size() + detail::scan_padding < get_buffered_text().size();
      if (game_.source.size() > max_game_bytes) return report_oversized_game();
      if (is_complete && game_.source.size() == get_buffered_text().size() && has_failed())
        return report_read_failure();
      if (is_complete) return lexer.has_found_game() ? finish_game() : nullptr;
    }
  }

 private:
  std::string_view get_buffered_text() const { return {buffer_.data() + first_, last_ - first_}; }

  void clear_game() {
    game_.tags.clear();
    game_.tokens.clear();
    game_.source = game_.result = {};
    game_.lexer_error.reset();
    game_.has_pgn4_separator = false;
  }

  const PgnText* finish_game() {
    ++game_.number;
    return &game_;
  }

  void consume(std::size_t count) {
    game_.first_line += detail::count_line_ends(get_buffered_text().substr(0, count));
    first_ += count;
  }

  /// Reads at least as much as is buffered, so a long game is lexed only a few times.
  void refill() {
    const std::size_t kept_size = get_buffered_text().size();
    std::copy_n(buffer_.begin() + static_cast<std::ptrdiff_t>(first_), first_ == 0 ? 0 : kept_size,
                buffer_.begin());
    const std::size_t target_size = std::min(kept_size + std::max(kept_size, chunk_size_),
                                             std::max(max_game_bytes, kept_size) + chunk_size_);
    buffer_.resize(std::max(buffer_.size(), target_size + detail::scan_padding));
    for (first_ = 0, last_ = kept_size; last_ < target_size && !is_exhausted_;) {
      const std::size_t count = source_(&buffer_[last_], target_size - last_);
      is_exhausted_ = count == 0;
      last_ += count;
    }
    std::fill_n(&buffer_[last_], detail::scan_padding, '\0');
  }

  /// A text file has zero bytes only as trailing padding.
  bool is_binary() const {
    const std::string_view start = get_buffered_text().substr(0, 4096);
    return start.find_first_not_of('\0', start.find('\0')) != std::string_view::npos;
  }

  const PgnText* report_binary_file() {
    game_.source = get_buffered_text();
    game_.lexer_error =
        Error{Cause::syntax, 0,
              "The file contains NUL bytes. Decompress it, or convert it from UTF-16 to UTF-8."};
    is_exhausted_ = true;
    stream_ = nullptr;
    return finish_game();
  }

  bool has_failed() const { return stream_ != nullptr && !stream_->eof(); }

  const PgnText* report_read_failure() {
    game_.lexer_error =
        Error{Cause::syntax, game_.source.size(), "The file cannot be read to its end."};
    stream_ = nullptr;
    return finish_game();
  }

  /// Keeps the tags, and resumes from the last valid token.
  const PgnText* report_oversized_game() {
    const std::string_view last = !game_.tokens.empty() ? game_.tokens.back().text
                                  : !game_.tags.empty() ? game_.tags.back().escaped
                                                        : game_.source.substr(0, 1);
    game_.source = game_.source.substr(0, game_.get_offset(last) + last.size());
    game_.tokens.clear();
    if (!game_.lexer_error || game_.lexer_error->cause != Cause::length)
      game_.lexer_error = Error{Cause::length, game_.source.size(),
                                "The game exceeds 8 MB, or has an unterminated comment."};
    needs_resync_ = true;
    return finish_game();
  }

  void find_next_game() {
    constexpr std::size_t max_tag_name_length = 256;
    for (consume(game_.source.size());; refill()) {
      const std::size_t found = detail::find_tag_line(get_buffered_text());
      if (found < get_buffered_text().size() || is_exhausted_) return consume(found);
      consume(found - std::min(found, max_tag_name_length));
    }
  }

  Source source_;
  /// Null unless the source is a stream whose failure has not been reported yet.
  const std::istream* stream_ = nullptr;
  std::size_t chunk_size_ = std::size_t{128} << 10;
  std::vector<char> buffer_;
  /// The unconsumed range of `buffer_`.
  std::size_t first_ = 0;
  std::size_t last_ = 0;
  bool is_exhausted_ = false;
  /// Whether the end of the previous game has yet to be found.
  bool needs_resync_ = false;
  PgnText game_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
