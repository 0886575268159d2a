"""Errors that the user can put right. Each message gives the cause and the remedy."""


class ReconError(ValueError):
    """Base of every error that is reported to the user without a traceback."""


class CalibrationError(ReconError):
    """The control points or their clicks do not determine a camera."""
