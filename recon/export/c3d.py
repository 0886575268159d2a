"""The joints as C3D points, in millimetres, in the calibration's frame."""

from pathlib import Path

import ezc3d
import numpy as np

from recon.errors import InputError
from recon.results.result import Result

_LAST_FRAME = 65_534


def write_c3d(result: Result, path: Path) -> None:
    if result.frames[-1] > _LAST_FRAME:
        raise InputError(f"C3D cannot number frames past {_LAST_FRAME}, and this result does. Export TRC instead.")
    content = ezc3d.c3d()
    point = content["parameters"]["POINT"]
    point["RATE"]["value"], point["UNITS"]["value"], point["LABELS"]["value"] = [result.fps], ["mm"], result.names
    content["header"]["points"]["first_frame"] = int(result.frames[0])
    content["data"]["points"] = np.concatenate([1000 * result.joints.T, np.ones((1, *result.sigma.T.shape))])
    content["data"]["meta_points"]["residuals"] = np.where(np.isfinite(result.sigma.T), 0.0, -1.0)[None]
    written = path.with_suffix(".c3d")  # The library insists on the suffix.
    content.write(str(written))
    written.replace(path)
