from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Told the name of the work in hand, how many of its steps are done, and how many there are."""


def silent(work: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""
