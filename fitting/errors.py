from calibration.errors import ReconError


class BodyModelError(ReconError):
    """A file is not a usable body model."""


class FitError(ReconError):
    """The observations do not determine a body, or the fitted body disagrees with them."""
