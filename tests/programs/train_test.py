"""Runs anychess train, and the commands that load its networks."""

import os
import re
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = os.environ["ANYCHESS_PROGRAM"]
# Open MPI's settings, for containers: any user, any number of cores, and no network.
MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_btl": "^tcp",
    "OMPI_MCA_plm": "isolated",
}


def run_program(*arguments, launcher=(), **options):
    return subprocess.run(
        [*launcher, PROGRAM, *arguments],
        text=True,
        timeout=120,
        check=False,
        capture_output=True,
        **options,
    )


def list_records(journal):
    """Returns the complete records of a journal."""
    data = journal.read_bytes().partition(b"\n")[2]
    records = []
    while len(data) >= 4 and (size := struct.unpack_from("<I", data)[0]) <= len(data):
        records.append(data[:size])
        data = data[size:]
    return records


def compute_checksum(data):
    """The checksum that docs/training.md specifies."""
    state = len(data)
    for offset in range(0, len(data), 8):
        state = (
            (state ^ int.from_bytes(data[offset : offset + 8], "little")) + 0x9E3779B97F4A7C15
        ) % 2**64
        state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        state = (state ^ state >> 27) * 0x94D049BB133111EB % 2**64
        state ^= state >> 31
    return state


class TrainTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.network = self.directory / "gardner.nnue"
        self.journal = self.directory / "gardner.nnue.games"

    def list_arguments(self, minutes="0.01", variant="gardner"):
        return ["train", variant, "--minutes", minutes, "--nodes", "50", "--output", self.network]

    def train(self, *arguments, **options):
        process = run_program(*self.list_arguments(*arguments), **options)
        self.assertEqual(process.returncode, 0, process.stderr)
        self.assertRegex(process.stdout, r"Gain over the default evaluation: \S+ Elo \(95%: ")
        return process.stdout

    def assert_rejected(self, message, variant="gardner"):
        before = {path: path.read_bytes() for path in self.directory.iterdir()}
        process = run_program(*self.list_arguments(variant=variant))
        self.assertEqual(process.returncode, 1)
        self.assertIn(message, process.stderr)
        self.assertEqual({path: path.read_bytes() for path in self.directory.iterdir()}, before)

    def test_killed_run_resumes_with_all_of_its_games(self):
        with subprocess.Popen([PROGRAM, *self.list_arguments("60")]) as process:
            try:
                while not self.journal.exists() or len(list_records(self.journal)) < 20:
                    self.assertIsNone(process.poll())
                    time.sleep(0.05)
                self.assertIn("another run", run_program(*self.list_arguments()).stderr)
            finally:
                process.kill()
        records = list_records(self.journal)
        self.journal.write_bytes(self.journal.read_bytes()[:-3])
        last_seconds = struct.unpack_from("<q", records[-1], 12)[0] / 1e6
        output = self.train(str((last_seconds + 2) / 60))
        resumed = list_records(self.journal)
        self.assertEqual(resumed[: len(records) - 1], records[:-1])
        self.assertGreater(len(resumed), len(records))
        self.assertGreater(int(re.search(r"Fitted to (\d+) plies", output)[1]), 0)
        # The time has been used, so another run only measures the network.
        self.assertNotIn("Fitted", self.train("0.001"))

    def test_foreign_and_damaged_files_are_left_unchanged(self):
        self.network.write_text("notes")
        self.assert_rejected("not an anychess network")
        self.network.unlink()
        self.train()
        self.assert_rejected("other rules", "chess")
        self.network.unlink()
        self.assert_rejected("not a journal", "chess")
        data = bytearray(self.journal.read_bytes())
        data[60] ^= 1
        self.journal.write_bytes(data)
        self.assert_rejected("is damaged")

    def test_commands_load_only_a_network_for_their_variant(self):
        self.train()
        study = ["--games", "2", "--nodes", "50", "--journal", self.directory / "study.csv"]
        for command, options in (("balance", study), ("play", [])):
            for variant, status in (("chess", 1), ("gardner", 0)):
                process = run_program(
                    command, variant, *options, "--eval-file", self.network, input=""
                )
                self.assertEqual(process.returncode, status, process.stderr)
        self.assertIn("these settings", run_program("balance", "gardner", *study).stderr)

    def test_shipped_network_is_the_default(self):
        def search(*options):
            lines = [f"setoption name Use NNUE value {option}\nisready" for option in options]
            output = run_program("uci", input="\n".join([*lines, "go depth 5", ""])).stdout
            return re.sub(r"nps \d+ time \d+|readyok\n", "", output)

        self.assertNotEqual(search(), search("false"))
        self.assertEqual(search(), search("false", "true"))

    def test_study_continues_with_the_evaluation_that_it_began_with(self):
        def run_study(name, game_count, *options):
            journal = self.directory / name
            settings = ["--games", game_count, "--nodes", "50", "--journal", journal]
            process = run_program("balance", "atomic", *settings, *options)
            self.assertEqual(process.returncode, 0, process.stderr)
            return sorted(journal.read_text().splitlines())

        self.assertIn("network=", run_study("default.csv", "2")[0])
        self.assertNotIn("network=", run_study("resumed.csv", "2", "--no-network")[0])
        self.assertEqual(run_study("resumed.csv", "6"), run_study("whole.csv", "6", "--no-network"))

    def test_uci_option_selects_the_network(self):
        self.train("0.01", "atomic")
        # Raises the tempo weight, which is the seventh, by 256 centipawns.
        data = bytearray(self.network.read_bytes()[:-8])
        data[44 + len("atomic") + 4 * 6 + 1] += 1
        self.network.write_bytes(data + struct.pack("<Q", compute_checksum(data)))

        def search(*options):
            lines = [f"setoption name {option}" for option in options]
            output = run_program("uci", input="\n".join([*lines, "go depth 5", ""])).stdout
            return re.sub(r"nps \d+ time \d+", "", output)

        variant, network = "UCI_Variant value atomic", f"EvalFile value {self.network}"
        self.assertNotIn("error", search(network, variant))
        self.assertNotEqual(search(network, variant), search(variant))
        self.assertEqual(search(network, variant), search(variant, network))
        self.assertEqual(search(variant, network, "EvalFile value <empty>"), search(variant))
        self.assertIn("other rules, named 'atomic'", search(network))
        self.assertIn("not an anychess network", search(f"EvalFile value {self.journal}"))
        self.assertIn("cannot read", search(f"EvalFile value {self.directory}/missing"))

    @unittest.skipUnless("ANYCHESS_MPIRUN" in os.environ, "the program was built without MPI")
    def test_two_ranks_share_the_games(self):
        self.train(
            "0.03",
            launcher=[os.environ["ANYCHESS_MPIRUN"], "-n", "2"],
            env=os.environ | MPI_ENVIRONMENT,
        )
        numbers = [struct.unpack_from("<Q", record, 4)[0] for record in list_records(self.journal)]
        self.assertLessEqual({0, 1, 2, 3}, set(numbers))


if __name__ == "__main__":
    unittest.main()
