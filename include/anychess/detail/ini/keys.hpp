// The keys of a variant file, with their types and defaults. docs/variant-files.md explains each.
#pragma once

#include <anychess/detail/utility/message.hpp>
#include <anychess/rules/piece.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The key of a piece, and its movements in Betza notation.
struct NamedPieceKey {
  std::string_view key;
  std::string_view betza;
};

/// The pawn's movements are those of the library's `pawn`.
inline constexpr auto named_piece_keys = std::to_array<NamedPieceKey>({{"pawn", ""},
                                                                       {"knight", "N"},
                                                                       {"bishop", "B"},
                                                                       {"rook", "R"},
                                                                       {"queen", "Q"},
                                                                       {"fers", "F"},
                                                                       {"alfil", "A"},
                                                                       {"fersAlfil", "FA"},
                                                                       {"silver", "FfW"},
                                                                       {"aiwok", "RNF"},
                                                                       {"bers", "RF"},
                                                                       {"archbishop", "BN"},
                                                                       {"chancellor", "RN"},
                                                                       {"amazon", "QN"},
                                                                       {"knibis", "mNcB"},
                                                                       {"biskni", "mBcN"},
                                                                       {"kniroo", "mNcR"},
                                                                       {"rookni", "mRcN"},
                                                                       {"shogiPawn", "fW"},
                                                                       {"lance", "fR"},
                                                                       {"shogiKnight", "fN"},
                                                                       {"gold", "WfF"},
                                                                       {"dragonHorse", "BW"},
                                                                       {"clobber", "cW"},
                                                                       {"breakthrough", "fmWfF"},
                                                                       {"immobile", ""},
                                                                       {"cannon", "mRcpR"},
                                                                       {"janggiCannon", "pR"},
                                                                       {"soldier", "fWsW"},
                                                                       {"horse", "nN"},
                                                                       {"elephant", "nA"},
                                                                       {"janggiElephant", "nZ"},
                                                                       {"banner", "RcpRnN"},
                                                                       {"wazir", "W"},
                                                                       {"commoner", "K"},
                                                                       {"centaur", "KN"}});

/// A slot is a key that defines a piece: a named one, `customPiece1` to `customPiece25`, or `king`.
/// Other keys refer to slots by the letters that they have at that point of the inheritance chain.
using Slot = unsigned;
using SlotSet = std::uint64_t;

inline constexpr Slot first_custom_slot = named_piece_keys.size();
inline constexpr Slot king_slot = first_custom_slot + 25;
inline constexpr Slot slot_count = king_slot + 1;
/// The slot of `*`.
inline constexpr Slot any_slot = 63;

constexpr bool has_slot(SlotSet slots, Slot slot) { return (slots >> slot & 1) != 0; }

constexpr std::string get_slot_key(Slot slot) {
  if (slot < first_custom_slot) return std::string(named_piece_keys[slot].key);
  return slot == king_slot
             ? "king"
             : std::string(make_message("customPiece", slot - first_custom_slot + 1).view());
}

/// `slot_count` if `key` defines no piece.
constexpr Slot find_slot(std::string_view key) {
  for (Slot slot = 0; slot < first_custom_slot; ++slot)
    if (named_piece_keys[slot].key == key) return slot;
  for (Slot slot = first_custom_slot; key.starts_with("customPiece") && slot < king_slot; ++slot)
    if (get_slot_key(slot) == key) return slot;
  return key == "king" ? king_slot : slot_count;
}

inline constexpr Slot pawn_slot = find_slot("pawn");

enum class ValueType : std::uint8_t {
  text,
  boolean,
  integer,
  file,
  word,
  pieces,
  region,
  piece_map
};

struct IniKey {
  enum Flag : std::uint8_t {
    per_player = 1,   ///< It may have a colour as a suffix.
    unsupported = 2,  ///< A variant is rejected unless the key has its default value.
  };

  std::string_view name;
  ValueType type;
  /// For `word`, every value, with the default first. For `pieces`, a slot's key.
  std::string_view default_value;
  unsigned flags = 0;
};

inline constexpr auto ini_keys = std::to_array<IniKey>(
    {// Fairy-Stockfish's keys. The first three affect only the display in other programs.
     {"variantTemplate", ValueType::text, ""},
     {"pieceToCharTable", ValueType::text, ""},
     {"pocketSize", ValueType::text, ""},
     {"startFen", ValueType::text, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"},
     {"chess960", ValueType::boolean, "false"},
     {"doubleStep", ValueType::boolean, "true"},
     {"castling", ValueType::boolean, "true"},
     {"checking", ValueType::boolean, "true"},
     {"dropChecks", ValueType::boolean, "true"},
     {"mustCapture", ValueType::boolean, "false"},
     {"pieceDrops", ValueType::boolean, "false"},
     {"dropLoop", ValueType::boolean, "false"},
     {"capturesToHand", ValueType::boolean, "false"},
     {"firstRankPawnDrops", ValueType::boolean, "false"},
     {"promotionZonePawnDrops", ValueType::boolean, "false"},
     {"blastOnCapture", ValueType::boolean, "false"},
     {"flyingGeneral", ValueType::boolean, "false"},
     {"perpetualCheckIllegal", ValueType::boolean, "false"},
     {"extinctionClaim", ValueType::boolean, "false"},
     {"extinctionPseudoRoyal", ValueType::boolean, "false"},
     {"flagPieceBlockedWin", ValueType::boolean, "false"},
     {"flagMove", ValueType::boolean, "false"},
     {"flagPieceSafe", ValueType::boolean, "false"},
     {"checkCounting", ValueType::boolean, "false"},
     {"mandatoryPawnPromotion", ValueType::boolean, "true"},
     {"nFoldValueAbsolute", ValueType::boolean, "false"},
     {"castlingRank", ValueType::integer, "1"},
     {"soldierPromotionRank", ValueType::integer, "1"},
     {"nMoveRule", ValueType::integer, "50"},
     {"nFoldRule", ValueType::integer, "3"},
     {"extinctionPieceCount", ValueType::integer, "0"},
     {"extinctionOpponentPieceCount", ValueType::integer, "0"},
     {"flagPieceCount", ValueType::integer, "1"},
     {"castlingKingsideFile", ValueType::file, "g"},
     {"castlingQueensideFile", ValueType::file, "c"},
     {"castlingKingFile", ValueType::file, "e"},
     {"castlingRookKingsideFile", ValueType::file, "z"},
     {"castlingRookQueensideFile", ValueType::file, "a"},
     {"nFoldValue", ValueType::word, "draw win loss"},
     {"stalemateValue", ValueType::word, "draw win loss"},
     {"checkmateValue", ValueType::word, "loss win draw"},
     {"extinctionValue", ValueType::word, "none win loss draw"},
     {"chasingRule", ValueType::word, "none axf"},
     {"promotionPawnTypes", ValueType::pieces, "pawn", IniKey::per_player},
     {"promotionPieceTypes", ValueType::pieces, "", IniKey::per_player},
     {"enPassantTypes", ValueType::pieces, "pawn", IniKey::per_player},
     {"nMoveRuleTypes", ValueType::pieces, "pawn", IniKey::per_player},
     {"castlingKingPiece", ValueType::pieces, "king", IniKey::per_player},
     {"castlingRookPieces", ValueType::pieces, "rook", IniKey::per_player},
     {"flagPiece", ValueType::pieces, "*", IniKey::per_player},
     {"blastImmuneTypes", ValueType::pieces, ""},
     {"extinctionPieceTypes", ValueType::pieces, ""},
     {"promotionRegion", ValueType::region, "", IniKey::per_player},
     {"doubleStepRegion", ValueType::region, "", IniKey::per_player},
     {"enPassantRegion", ValueType::region, "**", IniKey::per_player},
     {"dropRegion", ValueType::region, "**", IniKey::per_player},
     {"flagRegion", ValueType::region, "-", IniKey::per_player},
     {"twoBoards", ValueType::boolean, "false"},
     {"sittuyinPromotion", ValueType::boolean, "false"},
     {"piecePromotionOnCapture", ValueType::boolean, "false"},
     {"pieceDemotion", ValueType::boolean, "false"},
     {"petrifyBlastPieces", ValueType::boolean, "false"},
     {"castlingDroppedPiece", ValueType::boolean, "false"},
     {"oppositeCastling", ValueType::boolean, "false"},
     {"mustDrop", ValueType::boolean, "false"},
     {"sittuyinRookDrop", ValueType::boolean, "false"},
     {"dropOppositeColoredBishop", ValueType::boolean, "false"},
     {"dropPromoted", ValueType::boolean, "false"},
     {"immobilityIllegal", ValueType::boolean, "false"},
     {"gating", ValueType::boolean, "false"},
     {"wallOrMove", ValueType::boolean, "false"},
     {"seirawanGating", ValueType::boolean, "false"},
     {"cambodianMoves", ValueType::boolean, "false"},
     {"makpongRule", ValueType::boolean, "false"},
     {"moveRepetitionIllegal", ValueType::boolean, "false"},
     {"stalematePieceCount", ValueType::boolean, "false"},
     {"shogiPawnDropMateIllegal", ValueType::boolean, "false"},
     {"shatarMateRule", ValueType::boolean, "false"},
     {"bikjangRule", ValueType::boolean, "false"},
     {"dupleCheck", ValueType::boolean, "false"},
     {"mandatoryPiecePromotion", ValueType::boolean, "false"},
     {"pass", ValueType::boolean, "false", IniKey::per_player},
     {"passOnStalemate", ValueType::boolean, "false", IniKey::per_player},
     {"dropNoDoubledCount", ValueType::integer, "1"},
     {"wallingRule", ValueType::word, "none duck static arrow past edge"},
     {"materialCounting", ValueType::word, "none janggi unweighted whitedrawodds blackdrawodds"},
     {"countingRule", ValueType::word, "none makruk cambodian asean"},
     {"castlingWins", ValueType::text, "-"},
     {"mustDropType", ValueType::pieces, "*"},
     {"diagonalLines", ValueType::region, "-"},
     {"mutuallyImmuneTypes", ValueType::pieces, ""},
     {"petrifyOnCaptureTypes", ValueType::pieces, ""},
     {"dropNoDoubled", ValueType::pieces, ""},
     {"tripleStepRegion", ValueType::region, "-", IniKey::per_player},
     {"wallingRegion", ValueType::region, "**", IniKey::per_player},
     {"promotedPieceType", ValueType::piece_map, ""},
     {"promotionLimit", ValueType::piece_map, ""},
     {"connectN", ValueType::integer, "0"},
     {"connectPieceTypes", ValueType::pieces, "*"},
     {"connectHorizontal", ValueType::boolean, "true"},
     {"connectVertical", ValueType::boolean, "true"},
     {"connectDiagonal", ValueType::boolean, "true"},
     {"pieceValueMg", ValueType::piece_map, ""},
     {"pieceValueEg", ValueType::piece_map, ""},
     // This library's extensions.
     {"wrapAxes", ValueType::text, ""},
     {"pieceAxes", ValueType::text, ""},
     {"transferAxis", ValueType::integer, "0"},
     {"turnMoves", ValueType::text, ""},
     {"turnMovesIncrement", ValueType::integer, "0"},
     {"eliminatedPieces", ValueType::word, "removed grey walking"},
     {"piecePoints", ValueType::piece_map, ""},
     {"matePoints", ValueType::integer, "20"},
     {"doubleCheckPoints", ValueType::integer, "1"},
     {"tripleCheckPoints", ValueType::integer, "5"},
     {"minorPieceTypes", ValueType::pieces, ""},
     {"moveLetters", ValueType::piece_map, ""},
     {"partialStalemate", ValueType::boolean, "false"},
     {"enPassantNamesPawn", ValueType::boolean, "false"},
     {"players", ValueType::text, ""},
     {"teams", ValueType::text, ""},
     {"startFens", ValueType::text, ""},
     {"title", ValueType::text, ""},
     {"pieceNames", ValueType::piece_map, ""},
     {"pgnNames", ValueType::text, ""},
     {"letterAliases", ValueType::text, ""},
     {"sanLetters", ValueType::text, ""},
     {"eliminatePlayers", ValueType::boolean, "false"},
     {"castlingShortByDistance", ValueType::boolean, "false"},
     {"zeroBasedRanks", ValueType::boolean, "false"},
     {"usiNotation", ValueType::boolean, "false"},
     {"wxfNotation", ValueType::boolean, "false"},
     {"pawnMovesResetClock", ValueType::boolean, "false"},
     {"castlingSteps", ValueType::integer, "0"},
     {"automaticMoveRule", ValueType::integer, "0"},
     {"automaticFoldRule", ValueType::integer, "0"},
     {"insufficientMaterial", ValueType::word,
      "none lone-king antichess atomic crazyhouse horde xiangqi"},
     {"castlingRegion", ValueType::region, "-", IniKey::per_player},
     // Fairy-Stockfish's keys for rules that this library does not have.
     {"dropOnTop", ValueType::boolean, "false", IniKey::unsupported},
     {"adjudicateFullBoard", ValueType::boolean, "false", IniKey::unsupported},

     {"connectNxN", ValueType::integer, "0", IniKey::unsupported},
     {"collinearN", ValueType::integer, "0", IniKey::unsupported},
     {"enclosingDrop", ValueType::text, "none", IniKey::unsupported},
     {"flipEnclosedPieces", ValueType::text, "none", IniKey::unsupported},
     {"connectValue", ValueType::text, "win", IniKey::unsupported},

     {"enclosingDropStart", ValueType::text, "-", IniKey::unsupported},
     {"connectRegion1", ValueType::region, "-", IniKey::unsupported | IniKey::per_player},
     {"connectRegion2", ValueType::region, "-", IniKey::unsupported | IniKey::per_player}});

/// Each colour suffix, and its player.
inline constexpr auto colour_suffixes = std::to_array<std::pair<std::string_view, Player>>(
    {{"White", 0}, {"Black", 1}, {"Red", 0}, {"Blue", 1}, {"Yellow", 2}, {"Green", 3}});

/// Each key that sets another, and that other key. They are applied before it.
inline constexpr auto key_aliases = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"whiteFlag", "flagRegionWhite"},
     {"blackFlag", "flagRegionBlack"},
     {"castlingRookPiece", "castlingRookPieces"},
     {"whiteDropRegion", "dropRegionWhite"},
     {"blackDropRegion", "dropRegionBlack"},
     {"pawnTypes", "promotionPawnTypes"},
     {"pawnTypes", "enPassantTypes"},
     {"pawnTypes", "nMoveRuleTypes"}});

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
