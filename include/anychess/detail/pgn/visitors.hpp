// The visitors of `PgnReplayer`: one forwards the main line to a callback, and one builds the game
// tree.
#pragma once

#include <anychess/records/pgn_game.hpp>
#include <anychess/records/pgn_text.hpp>

#include <type_traits>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Forwards the steps of the main line, and ignores everything else.
template <class Callback>
struct MainLineVisitor {
  static constexpr bool can_stop = !std::is_void_v<std::invoke_result_t<Callback&, const Step&>>;

  Callback& callback;
  bool should_continue = true;

  void on_step(const Step& step, bool is_main_line) {
    if (!is_main_line) return;
    if constexpr (can_stop) should_continue = callback(step);
    else callback(step);
  }
  bool should_stop() const { return can_stop && !should_continue; }
  static void on_annotation(const PgnText::Token& /*token*/) {}
  static void on_variation_begin() {}
  static void on_variation_end() {}
};

class TreeBuilder {
 public:
  explicit TreeBuilder(PgnLine& main_line) : lines_{&main_line} {}

  void on_step(const Step& step, bool /*is_main_line*/) { get_line().moves.emplace_back(step); }

  /// A glyph before the first move of a line annotates nothing, and is discarded.
  void on_annotation(const PgnText::Token& token) {
    if (token.type == PgnText::Type::comment)
      (get_line().moves.empty() ? get_line().comments : get_line().moves.back().comments)
          .emplace_back(token.text);
    else if (!get_line().moves.empty()) get_line().moves.back().glyphs.push_back(token.glyph);
  }

  void on_variation_begin() {
    lines_.push_back(&get_line().moves.back().variations.emplace_back());
  }
  void on_variation_end() { lines_.pop_back(); }
  static bool should_stop() { return false; }

 private:
  PgnLine& get_line() { return *lines_.back(); }

  std::vector<PgnLine*> lines_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
