"""What the benchmarks share: the reference trials and their scorer, a timer, and Markdown tables.

The trials and the scorer live outside the repository.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

SIMULATED = ("kick-8cam", "pullout-4cam", "sidekick-6cam", "dance-4cam")


def parser(description: str | None) -> argparse.ArgumentParser:
    """Return a command-line parser that has the option `--shared`."""
    arguments = argparse.ArgumentParser(description=description)
    default = Path(__file__).parents[2] / "shared"
    arguments.add_argument("--shared", type=Path, default=default, help="the folder with score.py and trials/")
    return arguments


def score(kind: str, trial: Path, path: Path, shared: Path) -> dict[str, float]:
    """Return the figures that `score.py KIND` in the folder `shared` gives to `path`, an output for `trial`."""
    return json.loads(subprocess.check_output([sys.executable, shared / "score.py", kind, trial, path]))


def timed(*command: object) -> tuple[float, float]:
    """Run Python with the arguments `command`, and return its wall seconds and its peak gigabytes.

    Raises:
        RuntimeError: The process failed.
    """
    arguments = [sys.executable, *map(str, command)]
    start = time.perf_counter()
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1e6


def single_threaded_workers(count: int) -> ProcessPoolExecutor:
    """Return a pool of `count` processes with one thread each. More would spin, and take ten times as long."""
    os.environ.update({f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS", "NUMBA")})
    return ProcessPoolExecutor(count)


def print_row(*cells: object) -> None:
    """Print a row of a Markdown table, with floats to four significant digits."""
    texts = [f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)


def print_header(*cells: str) -> None:
    """Begin a Markdown table."""
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
