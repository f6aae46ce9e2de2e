"""Runs the anychess program on the inputs of data/cases, whose outputs other programs gave."""

import json
import os
import subprocess
import unittest
from pathlib import Path

DIRECTORY = Path(__file__).resolve().parent.parent / "data/cases"


class CasesTest(unittest.TestCase):
    def test_cases(self):
        cases = (DIRECTORY / "cases.jsonl").read_text(encoding="utf-8").splitlines()
        self.assertTrue(cases)
        for case in map(json.loads, cases):
            with self.subTest(case["id"]):
                arguments = [text.replace("{dir}", str(DIRECTORY)) for text in case["args"]]
                process = subprocess.run(
                    [os.environ["ANYCHESS_PROGRAM"], *arguments],
                    input=case.get("stdin", ""),
                    capture_output=True,
                    encoding="utf-8",
                    check=False,
                )
                self.assertIn(process.returncode, (0, 1))
                if "json" in case:
                    actual = json.loads(process.stdout)
                    self.assertEqual(actual | case["json"], actual)
                elif "pattern" in case:
                    self.assertRegex(process.stdout, case["pattern"])
                else:
                    self.assertEqual(process.stdout, case["stdout"])


if __name__ == "__main__":
    unittest.main()
