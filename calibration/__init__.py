"""Cameras and points: the camera model, DLT calibration and triangulation. Needs no torch."""

from calibration.camera import Camera
from calibration.control import Calibration, CameraFit, HeldOutError, calibrate
from calibration.dlt import classic_dlt, decompose, dlt_coefficients, normalised_dlt
from calibration.errors import CalibrationError, ReconError
from calibration.triangulation import Triangulation, triangulate

__all__ = [
    "Calibration",
    "CalibrationError",
    "Camera",
    "CameraFit",
    "HeldOutError",
    "ReconError",
    "Triangulation",
    "calibrate",
    "classic_dlt",
    "decompose",
    "dlt_coefficients",
    "normalised_dlt",
    "triangulate",
]
