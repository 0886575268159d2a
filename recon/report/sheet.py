"""A sheet of pictures: a row per camera."""

from pathlib import Path

import cv2
import numpy as np

from recon.report.overlays import close_ups, sample_frames
from recon.results.store import Result
from recon.trial.loading import Trial


def write_sheet(trial: Trial, result: Result, path: Path) -> None:
    indices, rows = sample_frames(result, 4), []
    for camera in result.cameras:
        tiles = close_ups(trial, result, camera, indices)
        for tile, frame in zip(tiles, result.frames[indices], strict=True):
            cv2.putText(tile, f"{camera.name}, frame {frame}", (6, 18), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255))
        rows.append(np.hstack(tiles))
    cv2.imencode(".jpg", np.vstack(rows))[1].tofile(path)
