"""Progress on standard error: bars in a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from calibration.common import Progress

_LINE_INTERVAL_S = 5.0


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Give the `Progress` that suits standard error. Its bars are erased when the block ends."""
    if sys.stderr.isatty():
        with _progress_bars() as progress:
            yield progress
    else:
        yield _ProgressLines()


class _ProgressLines:
    """A `Progress` that prints a line when a task begins, and then every few seconds."""

    def __init__(self) -> None:
        self._task = ""
        self._printed_at = 0.0
        self._lock = Lock()  # Masks are read by several threads.

    def __call__(self, task: str, done: int, total: int) -> None:
        with self._lock:
            now = time.monotonic()
            if task != self._task or now - self._printed_at > _LINE_INTERVAL_S:
                print(f"{task}: {done} of {total}", file=sys.stderr)
                self._task = task
                self._printed_at = now


@contextmanager
def _progress_bars() -> Iterator[Progress]:
    """Give a `Progress` that draws a bar for each task."""
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bars:
        bar_of_task: dict[str, rich.progress.TaskID] = {}

        def draw(task: str, done: int, total: int) -> None:
            if task not in bar_of_task:
                bar_of_task[task] = bars.add_task(task)
            bars.update(bar_of_task[task], completed=done, total=total)

        yield draw
