from calibration.errors import ReconError


class InputError(ReconError):
    """A file or an option cannot be used as it is."""
