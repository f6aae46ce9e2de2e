"""Drives `anychess uci` with python-chess, the client that lichess-bot uses."""

import logging
import os
import sys
import unittest

try:
    import chess
    import chess.engine
    import chess.variant
except ImportError:
    print("Skipped: python-chess is not installed.")
    sys.exit(77)

Limit = chess.engine.Limit
SHUFFLED_FEN = "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1"


class UciClientTest(unittest.TestCase):
    def setUp(self):
        # The client logs, and does not raise, an output line that it cannot parse.
        self.enterContext(self.assertNoLogs("chess.engine", logging.WARNING))
        command = [os.environ["ANYCHESS_PROGRAM"], "uci"]
        self.engine = self.enterContext(chess.engine.SimpleEngine.popen_uci(command, timeout=60))
        self.engine.configure({"Move Overhead": 10, "Hash": 2})

    def test_games_in_each_variant(self):
        names = (
            "chess",
            "atomic",
            "crazyhouse",
            "3check",
            "KOTH",
            "horde",
            "antichess",
            "giveaway",
            "racingkings",
        )
        for name in names:
            with self.subTest(name):
                board = chess.variant.find_variant(name)()
                while not board.is_game_over() and board.ply() < 120:
                    result = self.engine.play(
                        board, Limit(nodes=500), game=name, info=chess.engine.INFO_ALL
                    )
                    self.assertIn("score", result.info)
                    self.assertIn(result.move, board.legal_moves)
                    board.push(result.move)

    def test_shuffled_castling(self):
        for name in ("chess", "atomic", "crazyhouse", "3check", "KOTH", "giveaway"):
            with self.subTest(name):
                board = chess.variant.find_variant(name)(SHUFFLED_FEN, chess960=True)
                board.push_san("O-O")
                castling = board.parse_san("O-O-O")
                self.assertEqual(
                    self.engine.play(board, Limit(depth=2), root_moves=[castling]).move, castling
                )

    def test_finished_positions_have_a_score(self):
        for fen, expected in (
            ("7k/5QQ1/8/8/8/8/8/K7 b", chess.engine.Mate(0)),
            ("7k/5Q2/8/8/8/8/8/K7 b", chess.engine.Cp(0)),
        ):
            self.assertEqual(
                self.engine.analyse(chess.Board(fen), Limit(depth=3))["score"].relative, expected
            )

    def test_mate_lines_end_in_mate(self):
        board = chess.Board("8/8/8/8/8/2k5/8/K6r w")
        board.push_san("Ka2")
        for info in self.engine.analyse(board, Limit(depth=14), multipv=2):
            end = board.copy()
            for move in info["pv"]:
                end.push(move)
            self.assertTrue(end.is_checkmate())
            self.assertEqual(len(info["pv"]), 2 * info["score"].relative.mate() - 1)

    def test_pondering_on_a_clock(self):
        board = chess.Board()
        for _ in range(4):
            result = self.engine.play(board, Limit(white_clock=1, black_clock=1), ponder=True)
            self.assertIn(result.move, board.legal_moves)
            board.push(result.move)
            board.push(result.ponder or next(iter(board.legal_moves)))

    def test_analysis_stops(self):
        with self.engine.analysis(chess.Board()) as analysis:
            next(info for info in analysis if info.get("depth") == 6)
        self.assertIn(analysis.wait().move, chess.Board().legal_moves)


if __name__ == "__main__":
    unittest.main()
