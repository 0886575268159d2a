"""The reference trials and their scorer, which live outside the repository."""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

SIMULATED = ("kick-8cam", "pullout-4cam", "sidekick-6cam", "dance-4cam")


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    default = Path(__file__).parents[2] / "shared"
    arguments.add_argument("--shared", type=Path, default=default, help="the folder with score.py and trials/")
    return arguments


def score(kind: str, trial: Path, path: Path, shared: Path) -> dict[str, float]:
    return json.loads(subprocess.check_output([sys.executable, shared / "score.py", kind, trial, path]))


def timed(*command: object) -> tuple[float, float]:
    """Wall seconds and peak gigabytes of a whole Python process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1e6


def print_row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
