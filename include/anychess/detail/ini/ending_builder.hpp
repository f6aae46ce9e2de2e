// Builds the rules and modules that end a game from a variant's settings.
#pragma once

#include <anychess/detail/ini/context.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class EndingBuilder : IniBuilder {
 public:
  /// Requires complete pieces.
  explicit EndingBuilder(IniContext& context) : IniBuilder(context) {}

  void build() {
    set_no_moves();
    set_end_rules();
    add_extinction();
    add_goal_region();
    add_castling_goal();
    add_connection();
    add_counting();
    add_material_tiebreak();
    add_points();
    if (settings_.is_true("shatarMateRule")) add_shatar_mate();
    const auto& names = MaterialDraw::proof_names;
    if (const auto proof = std::ranges::find(names, settings_.get("insufficientMaterial").text);
        proof != names.end())
      definition_.add(MaterialDraw{static_cast<MaterialDraw::Proof>(proof - names.begin())});
  }

 private:
  void set_no_moves() {
    const std::string& stalemate = settings_.get("stalemateValue").text;
    const std::string& checkmate = rules_.has_checks()  ? settings_.get("checkmateValue").text
                                   : stalemate == "win" ? stalemate
                                                        : "loss";
    if (checkmate == "loss")
      rules_.no_moves = stalemate == "draw"  ? NoMoves::mate_or_draw
                        : stalemate == "win" ? NoMoves::mate_or_win
                                             : NoMoves::loses;
    else if (checkmate == "win" && stalemate != "loss")
      rules_.no_moves = stalemate == "win" ? NoMoves::wins : NoMoves::mated_wins;
    else
      settings_.reject("checkmateValue", Cause::unsupported,
                       "Only loss is supported, or win with a stalemateValue of win or draw.");
    if (!settings_.is_true("eliminatePlayers")) return;
    if (rules_.no_moves != NoMoves::mate_or_draw && rules_.no_moves != NoMoves::loses)
      settings_.reject("eliminatePlayers", Cause::unsupported,
                       "A player with no move cannot both win and be eliminated.");
    rules_.no_moves = NoMoves::eliminated;
  }

  void set_end_rules() {
    EndRules& end_rules = rules_.end_rules;
    end_rules.move_count = settings_.get_number("nMoveRule");
    end_rules.has_partial_stalemate = settings_.is_true("partialStalemate");
    end_rules.automatic_move_count = settings_.get_number("automaticMoveRule");
    end_rules.repetition_count = settings_.get_number("nFoldRule");
    end_rules.automatic_repetition_count = settings_.get_number("automaticFoldRule");
    if (!settings_.is_true("pawnMovesResetClock"))
      end_rules.irreversible_pieces =
          context_.store_letters(context_.get_common_slots("nMoveRuleTypes"));
    const bool is_axf = settings_.get("chasingRule").text == "axf";
    if (is_axf && context_.get_kind(king_slot) != no_kind && end_rules.move_count != 0)
      end_rules.max_counted_checks = 10;
    if (end_rules.repetition_count == 0 && end_rules.automatic_repetition_count == 0) return;
    // The value is that for the player to move, or for the first player if it is absolute.
    const std::string& value = settings_.get("nFoldValue").text;
    using enum RepetitionResult;
    if (settings_.is_true("nFoldValueAbsolute"))
      end_rules.repetition_result = value == "draw"  ? draw
                                    : value == "win" ? first_player_wins
                                                     : first_player_loses;
    else
      end_rules.repetition_result = value == "draw"  ? draw
                                    : value == "win" ? mover_loses
                                                     : mover_wins;
    end_rules.perpetual_check_loses =
        settings_.is_true("perpetualCheckIllegal") && rules_.has_checks();
    end_rules.move_repetition_loses = settings_.is_true("moveRepetitionIllegal");
    if (is_axf) add_perpetual_chase();
  }

  void add_perpetual_chase() {
    constexpr auto pieces =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"king", "K"},
                                                                      {"fers", "A"},
                                                                      {"elephant", "B"},
                                                                      {"horse", "N"},
                                                                      {"rook", "R"},
                                                                      {"cannon", "C"},
                                                                      {"soldier", "P"}});
    for (const auto& [key, letter] : pieces)
      if (settings_.slots[find_slot(key)].letter != letter[0])
        return settings_.reject("chasingRule", Cause::unsupported, "The rule needs ", key, " = ",
                                to_lower(letter[0]), '.');
    definition_.add(perpetual_chase);
  }

  void add_extinction() {
    const std::string& value = settings_.get("extinctionValue").text;
    const SlotSet slots = settings_.get("extinctionPieceTypes").slots;
    if (value == "none" || slots == 0 || settings_.is_true("extinctionPseudoRoyal")) return;
    const std::string letters =
        context_.get_letters(slots) + (has_slot(slots, any_slot) ? "*" : "");
    if (letters.size() != static_cast<std::size_t>(std::popcount(slots)))
      return settings_.reject("extinctionPieceTypes", Cause::piece,
                              "It lists a piece that the variant has removed.");
    definition_.add(
        Extinction{.pieces = definition_.store(letters),
                   .result = value == "loss"  ? Extinction::loss
                             : value == "win" ? Extinction::win
                                              : Extinction::draw,
                   .max_count = settings_.get_number("extinctionPieceCount"),
                   .min_enemy_count = settings_.get_number("extinctionOpponentPieceCount"),
                   .allows_reply = settings_.is_true("extinctionClaim")});
  }

  void add_goal_region() {
    const PlayerSquares squares = context_.get_squares("flagRegion");
    if (is_empty(squares)) return;
    GoalRegion goal{.region = context_.to_region(squares),
                    .min_count = std::max(settings_.get_number("flagPieceCount"), 1U),
                    .wins_if_full = settings_.is_true("flagPieceBlockedWin"),
                    .needs_safety = settings_.is_true("flagPieceSafe")};
    unsigned king_count = 0;
    for (Player player = 0; player < rules_.players.size(); ++player) {
      const Setting& pieces = settings_.get("flagPiece", player);
      if (std::popcount(pieces.slots) > 1)
        settings_.reject("flagPiece", Cause::syntax, "Expected one letter, or *.");
      goal.pieces[player] =
          has_slot(pieces.slots, any_slot) ? "*" : context_.store_letters(pieces.slots);
      king_count += pieces.last_slot == king_slot ? 1 : 0;
    }
    if (settings_.is_true("flagMove")) {
      goal.timing = king_count == 0 ? GoalRegion::next_turn : GoalRegion::end_of_round;
      if (std::exchange(goal.needs_safety, false)) goal.timing = GoalRegion::when_safe;
      if (king_count != 0 &&
          (king_count != rules_.players.size() || goal.timing == GoalRegion::when_safe))
        settings_.reject(
            "flagMove", Cause::unsupported,
            "With a king as flagPiece, the rule needs it for all players, and no flagPieceSafe.");
    }
    definition_.add(goal);
  }

  void add_castling_goal() {
    const std::string& rights = settings_.get("castlingWins").text;
    if (rights == "-") return;
    if (rights.find_first_not_of("KQkq") != std::string::npos)
      return settings_.reject("castlingWins", Cause::syntax, "Expected letters from KQkq, or -.");
    const auto get_wings = [&](char queenside, char kingside) {
      return static_cast<CastlingGoal::Wings>(int{rights.contains(queenside)} +
                                              2 * int{rights.contains(kingside)});
    };
    definition_.add(CastlingGoal{{get_wings('Q', 'K'), get_wings('q', 'k')}});
  }

  void add_connection() {
    const SlotSet slots = settings_.get("connectPieceTypes").slots;
    if (const unsigned length = settings_.get_number("connectN"); length != 0)
      definition_.add(
          Connection{length, has_slot(slots, any_slot) ? "*" : context_.store_letters(slots),
                     settings_.is_true("connectHorizontal"), settings_.is_true("connectVertical"),
                     settings_.is_true("connectDiagonal")});
  }

  void add_counting() {
    const auto& names = Counting::rule_names;
    if (const auto rule = std::ranges::find(names, settings_.get("countingRule").text);
        rule != names.end())
      definition_.add(Counting{static_cast<Counting::Rule>(rule - names.begin()),
                               context_.get_letter("pawn"), context_.get_letter("rook"),
                               context_.get_letter("silver"), context_.get_letter("knight")});
  }

  void add_material_tiebreak() {
    // In half points.
    constexpr auto janggi_values =
        std::to_array<std::pair<std::string_view, int>>({{"rook", 26},
                                                         {"janggiCannon", 14},
                                                         {"horse", 10},
                                                         {"janggiElephant", 6},
                                                         {"wazir", 6},
                                                         {"soldier", 4}});
    const std::string& rule = settings_.get("materialCounting").text;
    if (const std::string& value = settings_.get("stalemateValue").text;
        settings_.is_true("stalematePieceCount") && value != "draw") {
      if (rule != "none")
        settings_.reject("stalematePieceCount", Cause::unsupported,
                         "The rule is not supported with materialCounting.");
      definition_.add(MaterialTiebreak{.default_points = value == "win" ? -1 : 1,
                                       .decides_stalemate = true,
                                       .reason = "piece count"});
    } else if (rule == "janggi") {
      MaterialTiebreak tiebreak{.bonuses = {0, 3}};
      for (const auto& [key, points] : janggi_values)
        if (context_.get_letter(key) != '\0')
          tiebreak.values.push_back({context_.get_letter(key), points});
      definition_.add(tiebreak);
    } else if (rule == "unweighted") {
      definition_.add(MaterialTiebreak{.default_points = 1});
    } else if (rule != "none") {
      definition_.add(
          MaterialTiebreak{.bonuses = {int{rule == "whitedrawodds"}, int{rule == "blackdrawodds"}},
                           .reason = "draw odds"});
    }
  }

  void add_points() {
    if (!settings_.is_set("piecePoints")) {
      for (const std::string_view key :
           {"matePoints", "doubleCheckPoints", "tripleCheckPoints", "minorPieceTypes"})
        if (settings_.is_set(key))
          settings_.reject(key, Cause::unsupported, "The key needs piecePoints.");
      return;
    }
    const auto get_points = [&](std::string_view key) {
      return static_cast<int>(settings_.get_number(key));
    };
    Points points{{},
                  get_points("matePoints"),
                  get_points("doubleCheckPoints"),
                  get_points("tripleCheckPoints"),
                  context_.store_letters(settings_.get("minorPieceTypes").slots)};
    for (const auto& [slot, text] : settings_.get("piecePoints").by_slot) {
      const auto value = parse_integer<std::int16_t>(text);
      if (!value)
        settings_.reject("piecePoints", Cause::syntax, quote(text),
                         " is not a number from -32,768 to 32,767.");
      else if (context_.get_kind(slot) != no_kind)
        points.values.push_back({settings_.slots[slot].letter, *value});
    }
    definition_.add(points);
  }

  void add_shatar_mate() {
    const SlotSet knights = SlotSet{1} << find_slot("knight");
    definition_.add(ShatarMate{context_.store_letters(knights | SlotSet{1} << find_slot("rook") |
                                                      SlotSet{1} << find_slot("bers")),
                               context_.store_letters(knights)});
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
