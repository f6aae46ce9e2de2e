// Consecutive games that own their text, so that the reader may go on.
#pragma once

#include <anychess/records/pgn_reader.hpp>

#include <cstddef>
#include <deque>
#include <ranges>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class GameBatch {
 public:
  /// Replaces the games with the next ones of `reader`, and returns whether there are any.
  bool fill(PgnReader& reader) {
    game_count_ = 0;
    for (std::size_t size = 0; size < min_size; ++game_count_) {
      const PgnText* const text = reader.next();
      if (text == nullptr) break;
      if (game_count_ == games_.size()) games_.emplace_back();
      games_[game_count_].assign(*text);
      size += text->source.size() + sizeof(OwnedGame);
    }
    return game_count_ != 0;
  }

  auto get_games() const {
    return games_ | std::views::take(game_count_) | std::views::transform(&OwnedGame::text);
  }

 private:
  /// In bytes of text. The tokens take five times as much, and the whole batch must stay in the L2
  /// cache between lexing and replay.
  static constexpr std::size_t min_size = std::size_t{32} << 10;

  struct OwnedGame {
    void assign(const PgnText& original) {
      // Reusing a large game's buffers would let every element grow to that size.
      if (source.capacity() > 4 * original.source.size() + 4096) release_buffers();
      source = original.source;
      text = original;
      const auto rebase = [&](std::string_view& part) {
        part = {source.data() + original.get_offset(part), part.size()};
      };
      rebase(text.source);
      for (PgnText::Token& token : text.tokens) rebase(token.text);
      for (PgnText::Tag& tag : text.tags) {
        rebase(tag.name);
        if (!tag.escaped.empty()) rebase(tag.escaped);
      }
      result = original.result;
      text.result = result;
    }

    void release_buffers() {
      std::string().swap(source);
      text = {};
    }

    std::string source;
    std::string result;
    PgnText text;
  };

  /// A deque never moves its elements, whose views may point into short strings.
  std::deque<OwnedGame> games_;
  std::size_t game_count_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
