// The variants that other files may name as parents. Each has the rules that Fairy-Stockfish gives
// its name, which can differ from those of the static variant of that name.
#pragma once

#include <anychess/core/config.hpp>

#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr std::string_view builtin_variant_text = R"ini(
[chess]
pawn = p
knight = n
bishop = b
rook = r
queen = q
king = k
promotionPieceTypes = qrbn

[normal:chess]
title = Chess (normal)

[fischerandom:chess]
title = Fischer Random Chess
chess960 = true

[nocastle:chess]
title = No-Castling Chess
castling = false

[armageddon:chess]
title = Armageddon Chess
materialCounting = blackdrawodds

[torpedo:chess]
title = Torpedo Chess
doubleStepRegion = **

[berolina:chess]
title = Berolina Chess
pawn = -
customPiece1 = p:mfFcfeWimfnA
pawnTypes = p

[pawnsideways:chess]
title = Sideways-Pawn Chess
pawn = -
customPiece1 = p:fsmWfceFifmnD
pawnTypes = p

[pawnback:chess]
title = Backward-Pawn Chess
pawn = -
customPiece1 = p:fbmWfceFifmnD
pawnTypes = p
nMoveRuleTypes = -
mobilityRegionWhiteCustomPiece1 = *2-*8
mobilityRegionBlackCustomPiece1 = *1-*7

[legan:chess]
title = Legan Chess
pieceNames = p:pawn
pawn = -
customPiece1 = p:mflFcflW
promotionPawnTypes = p
nMoveRuleTypes = p
doubleStep = false
promotionRegionWhite = a5-a8 b8-d8
promotionRegionBlack = e1-h1 h2-h4
startFen = knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK w

[fairy:chess]
title = Fairy Chess
fers = f
silver = s
archbishop = a
chancellor = c
commoner = m

[raazuvaa:nocastle]
doubleStep = false

[makruk:raazuvaa]
pieceNames = s:khon m:met
bishop = -
queen = -
silver = s
fers = m
promotionPieceTypes = m
promotionRank = 6
nMoveRule = 0
countingRule = makruk
startFen = rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w

[makpong:makruk]
makpongRule = true

[cambodian:makruk]
title = Ouk Chatrang (Cambodian Chess)
gating = true
cambodianMoves = true
countingRule = cambodian
startFen = rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w DEde

[karouk:cambodian]
title = Kar Ouk
checkCounting = true

[asean:raazuvaa]
title = ASEAN Chess
pieceNames = b:khon q:met
silver = b
fers = q
promotionPieceTypes = qrbn
countingRule = asean
startFen = rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w

[ai-wok:makruk]
title = Ai-Wok
pieceNames = a:ai-wok
fers = -
aiwok = a
promotionPieceTypes = a
startFen = rnsaksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKASNR w

[shatranj:raazuvaa]
alfil = b
fers = q
promotionPieceTypes = q
stalemateValue = loss
nMoveRule = 70
extinctionValue = loss
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionOpponentPieceCount = 2
extinctionClaim = true
startFen = rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w

[chaturanga:shatranj]
extinctionValue = none
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w

[amazon:chess]
title = Amazon Chess
queen = -
amazon = a
promotionPieceTypes = arbn
startFen = rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq

[georgian:amazon]
title = Georgian Chess
castling = false
enPassantRegion = -

[nightrider:chess]
title = Nightrider Chess
customPiece1 = n:NN
promotionPieceTypes = qrbn

[grasshopper:chess]
title = Grasshopper Chess
customPiece1 = g:gQ
promotionPieceTypes = qrbng
doubleStep = false
startFen = rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq

[hoppelpoppel:chess]
title = Hoppel-Poppel
knibis = n
biskni = b
promotionPieceTypes = qrbn

[newzealand:chess]
title = New Zealand Chess
rookni = r
kniroo = n
castlingRookPieces = r
promotionPieceTypes = qrbn

[kingofthehill:chess]
title = King of the Hill
flagPiece = k
flagRegion = d4-e5

[racingkings:nocastle]
title = Racing Kings
checking = false
flagPiece = k
flagRegion = *8
flagMove = true
startFen = 8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w

[knightmate:chess]
knight = -
commoner = m
king = k:N
promotionPieceTypes = mqrb
startFen = rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq

[misere:chess]
title = Misere Chess
checkmateValue = win

[losers:misere]
title = Loser's Chess
stalemateValue = win
mustCapture = true
extinctionValue = win
extinctionPieceTypes = *
extinctionPieceCount = 1

[giveaway:chess]
title = Giveaway Chess
commoner = k
castlingKingPiece = k
promotionPieceTypes = kqrbn
mustCapture = true
stalemateValue = win
extinctionValue = win
extinctionPieceTypes = *

[antichess:giveaway]
castling = false

[suicide:antichess]
title = Suicide Chess
stalematePieceCount = true

[codrus:giveaway]
promotionPieceTypes = qrbn
extinctionPieceTypes = k

[extinction:chess]
title = Extinction Chess
commoner = k
castlingKingPiece = k
promotionPieceTypes = kqrbn
extinctionValue = loss
extinctionPieceTypes = kqrbnp

[kinglet:extinction]
promotionPieceTypes = k
extinctionPieceTypes = p

[threekings:extinction]
title = Three Kings Chess
promotionPieceTypes = qrbn
extinctionPieceTypes = k
extinctionPieceCount = 2
startFen = knbqkbnk/pppppppp/8/8/8/8/PPPPPPPP/KNBQKBNK w

[horde:chess]
doubleStepRegionWhite = *1 *2
enPassantRegionWhite = *6
enPassantRegionBlack = *3
extinctionValue = loss
extinctionPieceTypes = *
startFen = rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq

[petrified:pawnsideways]
title = Petrified Chess
commoner = k
castlingKingPiece = k
extinctionValue = loss
extinctionPieceTypes = k
extinctionPseudoRoyal = true
petrifyOnCaptureTypes = kqrbn

[nocheckatomic:extinction]
title = Atomic Chess without Check
promotionPieceTypes = qrbn
extinctionPieceTypes = k
blastOnCapture = true

[atomic:nocheckatomic]
title = Atomic Chess
extinctionPseudoRoyal = true

[atomar:nocheckatomic]
title = Atomar Chess
blastImmuneTypes = k
mutuallyImmuneTypes = k

[duck:extinction]
title = Duck Chess
promotionPieceTypes = qrbn
extinctionPieceTypes = k
stalemateValue = win
wallingRule = duck

[3check:chess]
title = Three-Check Chess
checkCounting = true
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3

[5check:3check]
title = Five-Check Chess
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 5+5

[crazyhouse:chess]
pieceDrops = true
capturesToHand = true

[loop:crazyhouse]
title = Loop Chess
dropLoop = true

[chessgi:loop]
firstRankPawnDrops = true

[bughouse:crazyhouse]
title = Bughouse (One Board)
twoBoards = true
capturesToHand = false
stalemateValue = loss

[koedem:bughouse]
title = Koedem (One Board)
commoner = k
castlingKingPiece = k
mustDrop = true
mustDropType = k
extinctionValue = loss
extinctionPieceTypes = k
extinctionOpponentPieceCount = 2

[pocketknight:chess]
title = Pocket Knight Chess
pieceDrops = true
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn] w KQkq

[placement:chess]
title = Placement Chess
pieceDrops = true
mustDrop = true
dropRegionWhite = *1
dropRegionBlack = *8
dropOppositeColoredBishop = true
castlingDroppedPiece = true
startFen = 8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w

[sittuyin:makruk]
pieceNames = s:elephant f:general
fers = f
pieceDrops = true
mustDrop = true
dropRegionWhite = *1-*3
dropRegionBlack = *6-*8
sittuyinRookDrop = true
sittuyinPromotion = true
promotionLimit = f:1
promotionRegionWhite = a8 b7 c6 d5 e5 f6 g7 h8
promotionRegionBlack = a1 b2 c3 d4 e4 f3 g2 h1
countingRule = asean
nMoveRule = 50
startFen = 8/8/4pppp/pppp4/4PPPP/PPPP4/8/8[KFRRSSNNkfrrssnn] w

[seirawan:chess]
title = Seirawan Chess
archbishop = h
chancellor = e
promotionPieceTypes = heqrbn
gating = true
seirawanGating = true
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[HEhe] w KQBCDFGkqbcdfg

[shouse:seirawan]
title = S-House
pieceDrops = true
capturesToHand = true

[dragon:chess]
title = Dragon Chess
pieceNames = d:dragon
archbishop = d
promotionPieceTypes = dqrbn
pieceDrops = true
dropRegionWhite = *1
dropRegionBlack = *8
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Dd] w KQkq

[paradigm:chess]
title = Paradigm Chess30
pieceNames = b:dragon bishop
customPiece1 = b:BnN
promotionPieceTypes = qrbn

[losalamos:raazuvaa]
title = Los Alamos Chess
maxFile = f
maxRank = 6
bishop = -
promotionRank = 6
startFen = rnqknr/pppppp/6/6/PPPPPP/RNQKNR w

[gardner:raazuvaa]
title = Gardner's Minichess
maxFile = e
maxRank = 5
promotionRank = 5
startFen = rnbqk/ppppp/5/PPPPP/RNBQK w

[almost:chess]
title = Almost Chess
queen = -
chancellor = c
promotionPieceTypes = crbn
startFen = rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq

[sortofalmost:chess]
title = Sort of Almost Chess
chancellor = c
promotionPieceTypesWhite = crbn
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq

[chigorin:chess]
title = Chigorin Chess
chancellor = c
promotionPieceTypesWhite = crn
promotionPieceTypesBlack = qrb
startFen = rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq

[perfect:chess]
title = Perfect Chess
pieceNames = m:minister g:general
chancellor = c
archbishop = m
amazon = g
promotionPieceTypes = gcmqrbn
castlingRookPieces = rc
startFen = cmqgkbnr/pppppppp/8/8/8/8/PPPPPPPP/CMQGKBNR w KQkq

[spartan:threekings]
title = Spartan Chess
pieceNames = g:general w:warlord h:hoplite l:lieutenant c:captain
bers = g
archbishop = w
customPiece1 = h:fmFfcWimA
customPiece2 = l:FAsmW
customPiece3 = c:WD
promotionPawnTypesBlack = h
nMoveRuleTypesBlack = h
promotionPieceTypesBlack = kgwlc
promotionLimit = k:2
enPassantRegion = -
extinctionPieceCount = 0
extinctionPseudoRoyal = true
dupleCheck = true
startFen = lgkcckwl/hhhhhhhh/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ

[shatar:raazuvaa]
pieceNames = j:bers
queen = -
bers = j
promotionPieceTypes = j
extinctionValue = draw
extinctionPieceTypes = *
extinctionPieceCount = 1
shatarMateRule = true
startFen = rnbjkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBJKBNR w

[coregal:chess]
title = Coregal Chess
extinctionValue = loss
extinctionPieceTypes = q
extinctionPieceCount = 64
extinctionPseudoRoyal = true

[capablanca:chess]
title = Capablanca Chess
maxFile = j
archbishop = a
chancellor = c
promotionPieceTypes = acqrbn
castlingKingsideFile = i
startFen = rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq

[capahouse:capablanca]
pieceDrops = true
capturesToHand = true

[caparandom:capablanca]
title = Capablanca Random Chess
chess960 = true

[gothic:capablanca]
title = Gothic Chess
startFen = rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq

[embassy:capablanca]
title = Embassy Chess
castlingQueensideFile = b
castlingKingsideFile = h
startFen = rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w KQkq

[janus:chess]
title = Janus Chess
pieceNames = j:janus
maxFile = j
archbishop = j
promotionPieceTypes = jqrbn
castlingQueensideFile = b
castlingKingsideFile = i
startFen = rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq

[modern:chess]
title = Modern Chess
pieceNames = m:prime minister
maxFile = i
maxRank = 9
archbishop = m
promotionPieceTypes = mqrbn
promotionRank = 9
doubleStepRank = 2
startFen = rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w KQkq

[chancellor:modern]
title = Chancellor Chess
archbishop = -
chancellor = c
promotionPieceTypes = cqrbn
startFen = rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq

[centaur:chess]
title = Centaur Chess
maxFile = j
centaur = c
promotionPieceTypes = cqrbn
castlingKingsideFile = i
startFen = rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq

[gustav3:chess]
title = Gustav III's Chess
maxFile = j
amazon = a
promotionPieceTypes = aqrbn
castlingQueensideFile = d
castlingKingsideFile = h
startFen = arnbqkbnra/*pppppppp*/*8*/*8*/*8*/*8*/*PPPPPPPP*/ARNBQKBNRA w KQkq

[jesonmor]
title = Jeson Mor
maxFile = i
maxRank = 9
knight = n
doubleStep = false
castling = false
stalemateValue = loss
flagPiece = n
flagRegion = e5
flagMove = true
startFen = nnnnnnnnn/9/9/9/9/9/9/9/NNNNNNNNN w

[breakthrough]
pieceNames = p:pawn
breakthrough = p
doubleStep = false
castling = false
stalemateValue = loss
flagPiece = p
flagRegionWhite = *8
flagRegionBlack = *1
startFen = pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w

[clobber]
pieceNames = p:stone
maxFile = e
maxRank = 6
clobber = p
doubleStep = false
castling = false
stalemateValue = loss
startFen = PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w

[fox-and-hounds]
title = Fox and Hounds
pieceNames = h:hound f:fox
customPiece1 = h:mfF
customPiece2 = f:mF
stalemateValue = loss
flagPieceWhite = f
flagRegionWhite = *8
startFen = 1h1h1h1h/8/8/8/8/8/8/4F3 w

[courier:shatranj]
title = Courier Chess
pieceNames = b:courier m:sage w:jester
maxFile = l
bishop = b
alfil = e
fers = f
commoner = m
wazir = w
promotionPieceTypes = f
nMoveRule = 50
startFen = rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR w

[grand:nocastle]
title = Grand Chess
maxFile = j
maxRank = 10
archbishop = a
chancellor = c
promotionPieceTypes = acqrbn
promotionRank = 8
promotionLimit = a:1 c:1 q:1 r:2 b:2 n:2
mandatoryPawnPromotion = false
immobilityIllegal = true
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
startFen = r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w

[opulent:grand]
title = Opulent Chess
pieceNames = n:wazir-knight l:lion
customPiece1 = n:NW
customPiece2 = w:CF
customPiece3 = l:FDH
promotionPieceTypes = acqrbnwl
promotionLimit = n:2 w:2 l:2
startFen = rw6wr/clbnqknbla/pppppppppp/10/10/10/10/PPPPPPPPPP/CLBNQKNBLA/RW6WR w

[tencubed:nocastle]
title = TenCubed Chess
maxFile = j
maxRank = 10
archbishop = a
chancellor = m
customPiece1 = c:DAW
customPiece2 = w:CF
promotionPieceTypes = amq
promotionRank = 10
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
startFen = 2cwamwc2/1rnbqkbnr1/pppppppppp/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1/2CWAMWC2 w

[omicron:chess]
title = Omicron Chess
maxFile = l
maxRank = 10
customPiece1 = c:DAW
customPiece2 = w:CF
promotionPieceTypes = wcqrbn
promotionRank = 9
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
castlingRank = 2
castlingQueensideFile = e
castlingKingsideFile = i
startFen = w**********w/*crnbqkbnrc*/*pppppppppp*/*10*/*10*/*10*/*10*/*PPPPPPPPPP*/*CRNBQKBNRC*/W**********W w KQkq

[troitzky:nocastle]
title = Troitzky Chess
maxFile = j
maxRank = 10
promotionRegionWhite = a6 b8 c9 d9 e10 f10 g9 h9 i8 j6
promotionRegionBlack = a5 b3 c2 d2 e1 f1 g2 h2 i3 j5
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
startFen = ****qk****/**rnbbnr**/*pppppppp*/*8*/10/10/*8*/*PPPPPPPP*/**RNBBNR**/****QK**** w

[wolf:nocastle]
title = Wolf Chess
pieceNames = w:wolf f:fox s:sergeant e:elephant
maxRank = 10
chancellor = w
archbishop = f
customPiece1 = s:fKifmnD
customPiece2 = n:NN
customPiece3 = e:NNQ
promotionPawnTypes = sp
nMoveRuleTypes = sp
promotionPieceTypes = qwfrb
promotedPieceType = p:e
promotionRank = 10
doubleStepRegionWhite = *2 b3 c3 f3 g3
doubleStepRegionBlack = *9 b8 c8 f8 g8
startFen = qwfrbbnk/pssppssp/1pp2pp1/8/8/8/8/1PP2PP1/PSSPPSSP/KNBBRFWQ w

[shako:chess]
maxFile = j
maxRank = 10
fersAlfil = e
cannon = c
promotionPieceTypes = qrbnce
promotionRank = 10
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
castlingRank = 2
castlingQueensideFile = d
castlingKingsideFile = h
castlingRookQueensideFile = b
castlingRookKingsideFile = i
startFen = c8c/ernbqkbnre/pppppppppp/10/10/10/10/PPPPPPPPPP/ERNBQKBNRE/C8C w KQkq

[minixiangqi]
pieceNames = k:general r:chariot p:soldier
maxFile = g
maxRank = 7
king = k:W
rook = r
horse = n
cannon = c
soldier = p
letterAliases = H:N
doubleStep = false
castling = false
stalemateValue = loss
perpetualCheckIllegal = true
flyingGeneral = true
mobilityRegionWhiteKing = c1-e3
mobilityRegionBlackKing = c5-e7
startFen = rcnkncr/p1ppp1p/7/7/7/P1PPP1P/RCNKNCR w

[xiangqi:minixiangqi]
title = Xiangqi (Chinese Chess)
pieceNames = a:advisor
maxFile = i
maxRank = 10
fers = a
elephant = b
letterAliases = H:N E:B
soldierPromotionRank = 6
chasingRule = axf
mobilityRegionWhiteKing = d1-f3
mobilityRegionBlackKing = d8-f10
mobilityRegionWhiteFers = d1-f3
mobilityRegionBlackFers = d8-f10
mobilityRegionWhiteElephant = *1-*5
mobilityRegionBlackElephant = *6-*10
startFen = rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w

[manchu:xiangqi]
title = Manchu Chess
pieceNames = m:banner
banner = m
chasingRule = none
startFen = rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/9/9/M1BAKAB2 w

[supply:xiangqi]
title = Supply Chess (One Board)
chasingRule = none
twoBoards = true
pieceDrops = true
dropChecks = false
dropRegionWhite = *1-*5
dropRegionBlack = *6-*10
mobilityRegionWhiteFers = d1 f1 e2 d3 f3
mobilityRegionBlackFers = d8 f8 e9 d10 f10
mobilityRegionWhiteElephant = c1 g1 a3 e3 i3 c5 g5
mobilityRegionBlackElephant = c6 g6 a8 e8 i8 c10 g10
mobilityRegionWhiteSoldier = *6-*10 a4-a5 c4-c5 e4-e5 g4-g5 i4-i5
mobilityRegionBlackSoldier = *1-*5 a6-a7 c6-c7 e6-e7 g6-g7 i6-i7

[janggi:xiangqi]
title = Janggi (Korean Chess)
pieceNames = a:guard b:elephant c:cannon
wazir = a
janggiCannon = c
janggiElephant = b
mobilityRegionWhiteWazir = d1-f3
mobilityRegionBlackWazir = d8-f10
soldierPromotionRank = 1
chasingRule = none
flyingGeneral = false
bikjangRule = true
materialCounting = janggi
pass = true
diagonalLines = d1 f1 e2 d3 f3 d8 f8 e9 d10 f10
startFen = rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w

[janggitraditional:janggi]
title = Traditional Janggi
materialCounting = none

[janggimodern:janggi]
title = Modern Janggi
bikjangRule = false
moveRepetitionIllegal = true
nFoldRule = 4
nMoveRule = 100

[janggicasual:janggitraditional]
title = Casual Janggi
bikjangRule = false

[gorogoro]
title = Goro Goro Shogi
pieceNames = h:dragon horse d:dragon
maxFile = e
maxRank = 6
king = k
shogiPawn = p
silver = s
gold = g
bishop = b
dragonHorse = h
rook = r
bers = d
promotedPieceType = p:g s:g b:h r:d
promotionRank = 5
doubleStep = false
castling = false
pieceDrops = true
capturesToHand = true
dropNoDoubled = p
immobilityIllegal = true
shogiPawnDropMateIllegal = true
stalemateValue = loss
nFoldRule = 4
nMoveRule = 0
perpetualCheckIllegal = true
usiNotation = true
startFen = sgkgs/5/1ppp1/1PPP1/5/SGKGS w

[minishogi:gorogoro]
maxRank = 5
promotionRank = 5
nFoldValue = loss
nFoldValueAbsolute = true
startFen = rbsgk/4p/5/P4/KGSBR w

[mini:minishogi]
title = Minishogi (mini)

[kyotoshogi:gorogoro]
title = Kyoto Shogi
maxRank = 5
lance = l
shogiKnight = n
promotedPieceType = l:g s:b n:g p:r b:- r:-
promotionRegion = **
mandatoryPiecePromotion = true
pieceDemotion = true
dropPromoted = true
dropNoDoubled = -
immobilityIllegal = false
shogiPawnDropMateIllegal = false
startFen = p+nks+l/5/5/5/+LSK+NP w

[micro:kyotoshogi]
title = Micro Shogi
maxFile = d
promotedPieceType = l:s b:g r:g p:n s:- n:-
piecePromotionOnCapture = true
startFen = kb+r+l/p3/4/3P/+L+RBK w

[dobutsu]
title = Dobutsu Shogi
pieceNames = l:lion c:chick h:hen e:elephant g:giraffe
maxFile = c
maxRank = 4
commoner = l
shogiPawn = c
gold = h
fers = e
wazir = g
promotedPieceType = c:h
mandatoryPiecePromotion = true
promotionRank = 4
doubleStep = false
castling = false
pieceDrops = true
capturesToHand = true
stalemateValue = loss
nFoldRule = 4
nMoveRule = 0
extinctionValue = loss
extinctionPieceTypes = l
flagPiece = l
flagRegionWhite = *4
flagRegionBlack = *1
flagPieceSafe = true
usiNotation = true
startFen = gle/1c1/1C1/ELG w

[judkins:gorogoro]
title = Judkins Shogi
maxFile = f
shogiKnight = n
promotedPieceType = n:g
startFen = rbnsgk/5p/6/6/P5/KGSNBR w

[torishogi]
title = Tori Shogi
pieceNames = k:phoenix s:swallow f:falcon c:crane l:left quail r:right quail p:pheasant g:goose e:eagle
maxFile = g
maxRank = 7
king = k
shogiPawn = s
customPiece1 = f:FsfW
customPiece2 = c:FvW
customPiece3 = l:fRrbBlbF
customPiece4 = r:fRlbBrbF
customPiece5 = p:bFfD
customPiece6 = g:fAbD
customPiece7 = e:KbRfBbF2
promotedPieceType = s:g f:e
mandatoryPiecePromotion = true
promotionRank = 6
doubleStep = false
castling = false
pieceDrops = true
capturesToHand = true
dropNoDoubled = s
dropNoDoubledCount = 2
immobilityIllegal = true
shogiPawnDropMateIllegal = true
stalemateValue = loss
nFoldValue = win
nFoldRule = 4
nMoveRule = 0
perpetualCheckIllegal = true
usiNotation = true
startFen = rpckcpl/3f3/sssssss/2s1S2/SSSSSSS/3F3/LPCKCPR w

[euroshogi:gorogoro]
title = EuroShogi
pieceNames = n:shogi knight
maxFile = h
maxRank = 8
customPiece1 = n:fNsW
promotedPieceType = n:g
mandatoryPiecePromotion = true
promotionRank = 6
startFen = 1nbgkgn1/1r4b1/pppppppp/8/8/PPPPPPPP/1B4R1/1NGKGBN1 w

[shogi:gorogoro]
maxFile = i
maxRank = 9
lance = l
shogiKnight = n
promotedPieceType = l:g n:g
promotionRank = 7
startFen = lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w

[checkshogi:shogi]
title = Check Shogi
checkCounting = true

[shoshogi:shogi]
title = Sho Shogi
pieceNames = e:drunk elephant
commoner = k
customPiece1 = e:FsfW
promotedPieceType = e:k
castlingKingPiece = k
pieceDrops = false
capturesToHand = false
extinctionValue = loss
extinctionPieceTypes = k
extinctionPseudoRoyal = true
startFen = lnsgkgsnl/1r2e2b1/ppppppppp/9/9/9/PPPPPPPPP/1B2E2R1/LNSGKGSNL w

[yarishogi]
title = Yari Shogi
pieceNames = n:yari knight b:yari bishop r:yari rook g:yari gold s:yari silver
maxFile = g
maxRank = 9
king = k
shogiPawn = p
rook = l
customPiece1 = n:fRffN
customPiece2 = b:fFfR
customPiece3 = r:frlR
customPiece4 = g:WfFbR
customPiece5 = s:fKbR
promotedPieceType = p:s n:g b:g r:l
promotionRank = 7
doubleStep = false
castling = false
pieceDrops = true
capturesToHand = true
dropNoDoubled = p
immobilityIllegal = true
stalemateValue = loss
nMoveRule = 0
perpetualCheckIllegal = true
usiNotation = true
startFen = rnnkbbr/7/ppppppp/7/7/7/PPPPPPP/7/RBBKNNR w

[okisakishogi:gorogoro]
title = Okisaki Shogi
pieceNames = l:lance
maxFile = j
maxRank = 10
knight = n
queen = q
customPiece1 = l:vR
promotedPieceType = l:g n:g
promotionRank = 8
startFen = lnsgkqgsnl/1r6b1/pppppppppp/10/10/10/10/PPPPPPPPPP/1B6R1/LNSGQKGSNL w
)ini";

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
