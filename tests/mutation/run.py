#!/usr/bin/env python3
"""Seeds each fault of faults.toml into a copy of the headers, and expects check_laws to find it.

Arguments select the faults whose names contain one of them. CXX selects the compiler.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

DIRECTORY = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Fault:
    name: str
    variant: str
    header: str
    old: str
    new: str


def seed_fault(fault: Fault, include_directory: Path) -> None:
    path = include_directory / "anychess" / fault.header
    source = path.read_text()
    if source.count(fault.old) != 1:
        raise ValueError(f"{fault.name}: {fault.header} must contain {fault.old!r} exactly once")
    path.write_text(source.replace(fault.old, fault.new))


def check_laws(variant: str, fault: Fault | None = None) -> tuple[int, str]:
    """Returns the exit status and the first line of the report."""
    with tempfile.TemporaryDirectory() as name:
        include_directory = Path(name) / "include"
        program = Path(name) / "check_variant"
        shutil.copytree(DIRECTORY.parents[1] / "include", include_directory)
        if fault:
            seed_fault(fault, include_directory)
        compiler = [os.environ.get("CXX", "c++"), "-std=c++23", "-w", "-o", program]
        macros = ["-DNDEBUG", "-DANYCHESS_NO_FORCED_INLINE", f"-DANYCHESS_VARIANT={variant}"]
        includes = [f"-I{include_directory}", f"-I{DIRECTORY.parent}"]
        subprocess.run([*compiler, *macros, *includes, DIRECTORY / "check_variant.cpp"], check=True)
        result = subprocess.run(
            [program], capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False
        )
        return result.returncode, result.stdout.partition("\n")[0]


def main() -> int:
    tables = tomllib.loads((DIRECTORY / "faults.toml").read_text())
    faults = [
        Fault(name, **table)
        for name, table in tables.items()
        if any(pattern in name for pattern in sys.argv[1:] or [""])
    ]
    variants = sorted({fault.variant for fault in faults})
    caught_count = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for variant, (status, line) in zip(variants, pool.map(check_laws, variants), strict=True):
            if status != 0:
                sys.exit(f"{variant} fails with no fault: {line}")
        results = pool.map(lambda fault: check_laws(fault.variant, fault), faults)
        for fault, (status, line) in zip(faults, results, strict=True):
            # A crash is not a report.
            caught_count += status == 1
            verdict = "caught" if status == 1 else f"MISSED with status {status}"
            print(f"{verdict}: {fault.name}. {line}", flush=True)
    print(f"{caught_count} of {len(faults)} faults were caught.")
    return 0 if faults and caught_count == len(faults) else 1


if __name__ == "__main__":
    sys.exit(main())
