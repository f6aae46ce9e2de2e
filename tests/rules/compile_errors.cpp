// Each case must fail to compile with one error, which contains the text after "says". With no case
// defined, the file must compile without warnings.
#include <anychess/game/game.hpp>
#include <anychess/pieces/betza.hpp>

using namespace anychess;

constexpr Rules apply_test_case(Rules rules) {
#if defined(INVALID_PIECE)  // says Piece 'U' has the Betza term aK
  rules.pieces.push_back({'U', betza("aK")});
#elif defined(START_FIELDS)    // says Rules::start, at 'q'
  rules.start = "rnbqk/ppppp/5/PPPPP/RNBQK q";
#elif defined(UNUSED_RIGHTS)   // says but Rules::castling is not set
  rules.start = "rnbqk/ppppp/5/PPPPP/RNBQK w Qq";
#elif defined(MISSING_ROOK)    // says a castling right lacks its king, its rook
  rules.castling = Castling::two_steps;
  rules.start = "rnbqk/ppppp/5/PPPPP/RNBQK w KQkq";
#elif defined(MISSING_RIGHTS)  // says has no castling right
  rules.castling = Castling::two_steps;
#endif
  return rules;
}

inline constexpr Rules tested_rules =
    apply_test_case({.board = grid(5, 5), .start = "rnbqk/ppppp/5/PPPPP/RNBQK w"});

struct Sample {
#if !defined(NO_HANDLER) && !defined(PRIVATE_HANDLER)
  void on(event::Validate auto /*event*/) const {}
#endif

#if defined(NO_HANDLER)  // says Hook Sample handles no event
  void On(event::Judge auto e) const { e.draw(); }
#elif defined(PRIVATE_HANDLER)         // says Hook Sample handles no event
 private:
  void on(event::Judge auto e) const { e.draw(); }
#elif defined(SECOND_PRIVATE_HANDLER)  // says Judge handler of hook Sample cannot be called
 private:
  void on(event::Judge auto e) const { e.draw(); }
#elif defined(PROTECTED_HANDLER)       // says Judge handler of hook Sample cannot be called
 protected:
  void on(event::Judge auto e) const { e.draw(); }
#elif defined(MISNAMED_HANDLER)        // says Judge handler of hook Sample must be named on
  void On(event::Judge auto e) const { e.draw(); }
#elif defined(CHANGING_JUDGE)          // says Judge handler of hook Sample must be const
  void on(event::Judge auto e) { e.draw(); }
#elif defined(RETURNED_VERDICT)        // says must return void
  bool on(event::Judge auto) const { return true; }
#elif defined(SECOND_PARAMETER)        // says as its only parameter
  void on(event::Judge auto e, int) const { e.draw(); }
#elif defined(UNUSED_APPLY)            // says Apply handler of hook Sample is never called
  void on(event::Apply auto e) const { e.remove(0); }
#elif defined(MISSING_APPLY)           // says Hook Sample adds moves, and so needs an Apply handler
  void on(event::Generate auto e) const { e.add(0, 1); }
#elif defined(PADDED_HOOK)             // says hashed as bytes
  char small;
  int large;
#endif
};

struct TestedVariant : Variant<tested_rules, Sample> {
#if defined(NO_START)  // says start_count must be at least 1
  static constexpr std::size_t start_count = 0;
#elif defined(NO_START_FEN)  // says has no start_fen of its own
  static constexpr std::size_t start_count = 2;
#elif defined(USED_LETTER)   // says other_letters has 'R' for 'N'
  static constexpr std::array<std::pair<char, char>, 1> other_letters{{ {'R', 'N'} }};
#elif defined(SAN_LETTERS)   // says that for piece 'N' must be its own
  static constexpr std::string_view san_letters = "KQRBSP";
#endif
};

int main() { return Game<TestedVariant>().outcome().over() ? 1 : 0; }
