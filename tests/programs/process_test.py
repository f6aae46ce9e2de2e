"""Runs the anychess program with closed streams, special files and exhausted resources."""

import gzip
import os
import random
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["ANYCHESS_PROGRAM"]
STUDY = ["balance", "gardner", "--games", "4", "--nodes", "50", "--csv", "--journal"]
GIGABYTE = 1 << 30


def run_program(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([PROGRAM, *arguments], text=True, timeout=60, check=False, **options)


def limit_memory(stack_bytes):
    """Returns a function that sets the stack size and limits the address space to 2 GB."""

    def apply_limits():
        resource.setrlimit(resource.RLIMIT_STACK, (stack_bytes, stack_bytes))
        resource.setrlimit(resource.RLIMIT_AS, (2 * GIGABYTE, 2 * GIGABYTE))

    return apply_limits


class ProcessTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_closed_streams_do_not_corrupt_the_journal(self):
        journal = self.directory / "journal.csv"
        run_program(*STUDY, journal)
        expected = journal.read_text()
        self.assertEqual(len(expected.splitlines()), 6)
        for descriptor, status in ((1, 1), (2, 0)):
            process = run_program(*STUDY, journal, preexec_fn=lambda d=descriptor: os.close(d))
            self.assertEqual(process.returncode, status)
            self.assertEqual(journal.read_text(), expected)
        with journal.open("a") as output:
            self.assertEqual(run_program(*STUDY, journal, stdout=output).returncode, 1)
        self.assertEqual(journal.read_text(), expected)

    def test_fifo_is_rejected_as_a_journal(self):
        os.mkfifo(self.directory / "fifo")
        self.assertIn("not a regular file", run_program(*STUDY, self.directory / "fifo").stderr)

    def test_compressed_file_is_one_error(self):
        path = self.directory / "games.pgn.gz"
        path.write_bytes(gzip.compress(random.Random(1).randbytes(500_000)))
        self.assertEqual(
            run_program("replay", path, errors="replace").stdout, "1\t0\terror:syntax\n"
        )

    def test_replay_stops_when_its_output_fails(self):
        with subprocess.Popen(["yes", "1. e4 *"], stdout=subprocess.PIPE) as games:
            process = run_program("replay", "-", stdin=games.stdout, preexec_fn=lambda: os.close(1))
        self.assertEqual(process.returncode, 1)
        self.assertIn("output could not be written", process.stderr)

    def test_hash_that_cannot_be_allocated(self):
        commands = "setoption name Hash value 65536\nisready\ngo depth 4\n"
        process = run_program("uci", input=commands, preexec_fn=limit_memory(8 << 20))
        self.assertRegex(process.stdout, r"(?s)Cannot allocate 65536 MB.*readyok.*bestmove [a-h]")

    def test_threads_that_cannot_start(self):
        for stack_bytes in (GIGABYTE // 2, 4 * GIGABYTE):
            limits = limit_memory(stack_bytes)
            commands = "setoption name Threads value 16\ngo depth 4\ngo infinite\nstop\n"
            process = run_program("uci", input=commands, preexec_fn=limits)
            self.assertRegex(process.stdout, r"(?s)depth 4 .*bestmove [a-h].*bestmove [a-h]")
            process = run_program("perft", "chess", "4", "--threads", "16", preexec_fn=limits)
            self.assertEqual(process.stdout, "197281\n")


if __name__ == "__main__":
    unittest.main()
