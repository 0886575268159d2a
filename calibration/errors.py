"""Errors that the user can put right. Each message gives the cause and the remedy."""

from collections.abc import Collection


class ReconError(ValueError):
    """Base of every error that is reported to the user without a traceback."""


class CalibrationError(ReconError):
    """The control points or their clicks do not determine a camera."""


def require_choice(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise ReconError(f"There is no {what} {value!r}. Choose from {', '.join(choices)}.")
