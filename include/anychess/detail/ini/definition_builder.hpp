// Turns a section of a variant file into a `VariantDefinition`, stage by stage.
#pragma once

#include <anychess/detail/dynamic/validate_definition.hpp>
#include <anychess/detail/ini/castling_builder.hpp>
#include <anychess/detail/ini/drop_builder.hpp>
#include <anychess/detail/ini/ending_builder.hpp>
#include <anychess/detail/ini/kind_builder.hpp>
#include <anychess/detail/ini/module_builder.hpp>
#include <anychess/detail/ini/piece_builder.hpp>

#include <ranges>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class DefinitionBuilder {
 public:
  explicit DefinitionBuilder(const IniSection& section) : context_(section), section_(section) {}

  Result<VariantDefinition> build() {
    using Stage = void (DefinitionBuilder::*)();
    for (const Stage stage :
         {&DefinitionBuilder::set_players, &DefinitionBuilder::set_board,
          &DefinitionBuilder::set_sequence, &DefinitionBuilder::add_kinds,
          &DefinitionBuilder::add_movements, &DefinitionBuilder::remove_impossible_movements,
          &DefinitionBuilder::add_rules, &DefinitionBuilder::set_notation,
          &DefinitionBuilder::set_display_names, &DefinitionBuilder::validate})
      if (!settings_.error) (this->*stage)();
    if (settings_.error) return *settings_.error;
    return std::move(context_.definition);
  }

 private:
  std::vector<std::string_view> get_words(std::string_view key) const {
    const std::string& text = settings_.get(key).text;
    return split_words(text == "-" ? "" : std::string_view(text));
  }

  void set_players() {
    const auto& facings = orientation_names;
    if (settings_.is_set("players")) rules_.players = {};
    for (const std::string_view word : get_words("players")) {
      const auto facing =
          std::ranges::find(facings, word.substr(std::min<std::size_t>(2, word.size())));
      if (facing == facings.end() || word[1] != ':')
        return settings_.reject("players", Cause::syntax, quote(word),
                                " is not a letter and a direction, such as r:north.");
      rules_.players.push_back({word[0], static_cast<Orientation>(facing - facings.begin())});
    }
    for (unsigned team = 1; const std::string_view word : get_words("teams")) {
      for (const char letter : word) {
        const Player player = find_player(rules_, letter);
        if (player == max_players || rules_.players[player].team != 0)
          return settings_.reject("teams", Cause::side, quote({&letter, 1}),
                                  " is not a player, or is listed twice.");
        rules_.players[player].team = team;
      }
      ++team;
    }
    if (settings_.hexagon_side != 0) rules_.board = hexagon(settings_.hexagon_side);
    if (const Message error = validate_players(rules_); !error.empty())
      settings_.reject(settings_.is_set("teams") ? "teams" : "players", Cause::side, error);
  }

  void set_board() {
    if (settings_.hexagon_side == 0) rules_.board = Grid(settings_.extents, settings_.dimensions);
    if (rules_.board.size() == 0)
      return settings_.reject_at(settings_.board_location, Cause::length,
                                 "The board needs 1 to 4,096 squares.");
    for (const std::string_view word : get_words("wrapAxes")) {
      const unsigned number = parse_integer<unsigned>(word).value_or(0);
      if (settings_.hexagon_side != 0)
        return settings_.reject("wrapAxes", Cause::board, "A hexagon cannot wrap.");
      if (number == 0 || number > settings_.dimensions)
        return settings_.reject("wrapAxes", Cause::range, quote(word), " is not an axis from 1 to ",
                                settings_.dimensions, '.');
      rules_.board = rules_.board.wrapping(number - 1);
    }
    rules_.start = settings_.get("startFen").text;
    if (const std::string& rule = settings_.get("wallingRule").text;
        rule != "none" || settings_.get("petrifyOnCaptureTypes").slots != 0 ||
        (settings_.is_true("petrifyBlastPieces") && settings_.is_true("blastOnCapture")))
      rules_.walls = rule == "duck" ? Walls::movable : Walls::permanent;
    const std::vector<bool> is_missing = find_missing_squares(rules_);
    SquareMasks masks{};
    for (Square square = 0; square < is_missing.size(); ++square)
      masks[0][square / 64] |= std::uint64_t{is_missing[square]} << square % 64;
    if (std::ranges::contains(is_missing, true))
      rules_.board = rules_.board.without(Region(&masks));
  }

  /// The rules for turns, transfers and grey pieces.
  void set_sequence() {
    for (const std::string_view word : get_words("turnMoves")) {
      const std::optional<unsigned> move_count = parse_integer<unsigned>(word);
      if (!move_count)
        return settings_.reject("turnMoves", Cause::syntax, quote(word), " is not a number.");
      rules_.turns.move_counts.push_back(*move_count);
    }
    rules_.turns.increment = settings_.get_number("turnMovesIncrement");
    if (const unsigned number = settings_.get_number("transferAxis"); number != 0)
      rules_.transfer_axis = std::max(number, 2U) - 1;
    const std::string& pieces = settings_.get("eliminatedPieces").text;
    rules_.eliminated_pieces = pieces == "removed" ? EliminatedPieces::removed
                               : pieces == "grey"  ? EliminatedPieces::grey
                                                   : EliminatedPieces::grey_with_walking_king;
    rules_.writes_en_passant_pawn = settings_.is_true("enPassantNamesPawn");
  }

  void add_kinds() { KindBuilder(context_).build(); }

  void add_movements() {
    PieceBuilder builder(context_);
    for (Kind kind = 0; kind < rules_.pieces.size() && !settings_.error; ++kind)
      builder.build(kind);
    if (const Message error = validate_table_size(rules_); !error.empty())
      settings_.reject_at(settings_.board_location, Cause::length, error);
  }

  /// A piece keeps its movements on a board that is too small for some of them.
  void remove_impossible_movements() {
    for (PieceType& piece : rules_.pieces) {
      if (piece.moves.has_overflowed()) continue;
      MoveSet possible;
      for (const Movement& movement : piece.moves)
        if (!validate_geometry(rules_, movement).empty() ||
            (fits_board(rules_, movement) && fits_regions(rules_, piece, movement)))
          possible.push_back(movement);
      piece.moves = possible;
      piece.is_immobile = possible.empty();
    }
  }

  void add_rules() {
    CastlingBuilder(context_).build();
    ModuleBuilder(context_).build();
    DropBuilder(context_).build();
    EndingBuilder(context_).build();
    rules_.start = context_.definition.store(uses_fen4(rules_) ? std::string(rules_.start)
                                                               : context_.start.to_fen());
    context_.definition.start_alias = settings_.get("startFen").text;
    const IniLocation* const location = settings_.get_location("startFen");
    context_.definition.start_location =
        (location != nullptr ? *location : section_.location).get_prefix();
    if (settings_.get("startFens").text == "-") return;
    for (const auto fen : std::views::split(settings_.get("startFens").text, '|'))
      context_.definition.start_fens.emplace_back(trim_spaces(std::string_view(fen)));
  }

  /// Fairy-Stockfish's values are about 2.5 times centipawns. The two phases are averaged.
  void set_piece_values() {
    for (Kind kind = 0; kind < rules_.pieces.size(); ++kind) {
      int sum = 0;
      int count = 0;
      for (const std::string_view key : {"pieceValueMg", "pieceValueEg"}) {
        const auto& values = settings_.get(key).by_slot;
        if (!values.contains(context_.kind_slots[kind])) continue;
        const std::optional<std::int16_t> value =
            parse_integer<std::int16_t>(values.at(context_.kind_slots[kind]));
        if (!value)
          settings_.reject(key, Cause::syntax, "The value of ", rules_.pieces[kind].letter,
                           " is not a number from -32,768 to 32,767.");
        sum += value.value_or(0), ++count;
      }
      if (count != 0) context_.definition.piece_values[kind] = 2 * sum / (5 * count);
    }
  }

  /// An inherited alias is omitted if the variant has reused or removed one of its letters.
  void set_notation() {
    VariantDefinition& definition = context_.definition;
    set_piece_values();
    for (Kind kind = 0; kind < rules_.pieces.size(); ++kind) {
      const auto& letters = settings_.get("moveLetters").by_slot;
      const auto entry = letters.find(context_.kind_slots[kind]);
      if (entry == letters.end() || entry->second == "-") continue;
      if (entry->second.size() != 1)
        return settings_.reject("moveLetters", Cause::syntax, quote(entry->second),
                                " is not one letter.");
      rules_.pieces[kind].move_letter = to_upper(entry->second[0]);
    }
    for (const std::string_view word : get_words("letterAliases")) {
      if (word.size() != 3 || word[1] != ':' || !is_letter(word[0]) || !is_letter(word[2]))
        return settings_.reject("letterAliases", Cause::syntax, quote(word),
                                " is not a pair of letters such as H:N.");
      const std::array alias{std::pair(word[0], word[2])};
      const Message error = validate_letters({.rules = &rules_, .other_letters = alias});
      if (error.empty()) definition.other_letters.push_back(alias[0]);
      else if (is_own_key("letterAliases")) settings_.reject("letterAliases", Cause::piece, error);
    }
    for (const PieceType& piece : rules_.pieces) definition.san_letters += piece.letter;
    for (const char letter :
         settings_.get("sanLetters").text == "-" ? "" : settings_.get("sanLetters").text) {
      const Kind kind = rules_.kind_of(resolve_letter(definition.other_letters, letter));
      if (kind != no_kind)
        std::ranges::replace(definition.san_letters, rules_.pieces[kind].letter, letter);
      else if (is_own_key("sanLetters"))
        settings_.reject("sanLetters", Cause::piece, quote({&letter, 1}),
                         " is not in letterAliases.");
    }
    // A name identifies one variant, so it is not inherited.
    for (const auto name : std::views::split(
             is_own_key("pgnNames") ? std::string_view(settings_.get("pgnNames").text) : "", '|'))
      definition.pgn_names.emplace_back(trim_spaces(std::string_view(name)));
    definition.has_zero_based_ranks = settings_.is_true("zeroBasedRanks");
    definition.has_usi_notation = settings_.is_true("usiNotation");
    definition.reads_wxf = settings_.is_true("wxfNotation");
  }

  /// A promoted form has the name of its piece only if that has no kind of its own.
  void set_display_names() {
    VariantDefinition& definition = context_.definition;
    if (is_own_key("title")) definition.title = settings_.get("title").text;
    const auto& names = settings_.get("pieceNames").by_slot;
    for (Kind kind = 0; kind < rules_.pieces.size(); ++kind) {
      PieceType& piece = rules_.pieces[kind];
      const auto entry = names.find(context_.kind_slots[kind]);
      if (entry == names.end() || entry->second == "-" ||
          (piece.is_promoted() && !rules_.pieces[rules_.kind_of(piece.letter)].is_promoted()))
        continue;
      piece.name = definition.store(entry->second);
    }
  }

  bool is_own_key(std::string_view key) const {
    return std::ranges::any_of(section_.entries,
                               [&](const IniEntry& entry) { return entry.location.key == key; });
  }

  /// Attributes an error to the key that most likely caused it.
  void validate() {
    constexpr auto subjects = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"Rules::start", "startFen"},
         {"Rules::castling", "castling"},
         {"Rules::turns", "turnMoves"},
         {"Rules::transfer_axis", "transferAxis"},
         {"Rules::eliminated_pieces", "eliminatedPieces"},
         {"Rules::end_rules: has_partial", "partialStalemate"},
         {"Points", "piecePoints"},
         {"Passing", "pass"},
         {"Rules::end_rules", "nFoldRule"},
         {"Rules::pseudo_royalty", "extinctionPseudoRoyal"},
         {"Pockets", "pieceDrops"},
         {"Gating", "seirawanGating"},
         {"OpeningLeaps", "cambodianMoves"},
         {"Walling", "wallingRule"},
         {"Petrification", "petrifyOnCaptureTypes"},
         {"StandingPromotion", "sittuyinPromotion"},
         {"Bikjang", "bikjangRule"},
         {"Connection", "connectN"},
         {"Counting", "countingRule"},
         {"ShatarMate", "shatarMateRule"},
         {"CastlingGoal", "castlingWins"},
         {"CheckCount", "checkCounting"},
         {"MaterialDraw", "insufficientMaterial"},
         {"PerpetualChase", "chasingRule"},
         {"WXF", "wxfNotation"}});
    const Message error = validate_definition(context_.definition);
    if (error.empty()) return;
    const IniLocation* location = nullptr;
    for (const auto& [prefix, key] : subjects)
      if (error.view().starts_with(prefix) && location == nullptr)
        location = settings_.get_location(key);
    if (error.view().starts_with("Piece '+"))
      location = settings_.get_location("promotedPieceType");
    else if (error.view().starts_with("Piece '"))
      location = error.view().contains("promotes")
                     ? settings_.get_location("promotionPieceTypes")
                     : settings_.slots[context_.kind_slots[rules_.kind_of(error.text[7])]].location;
    settings_.reject_at(location, Cause::variant, error);
  }

  IniContext context_;
  const IniSection& section_;
  IniSettings& settings_ = context_.settings;
  Rules& rules_ = context_.get_rules();
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
