"""What `recon detect` writes."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from fitting.body.names import DETECTED
from recon.detection.route import SURE, Found
from recon.formats.footage import Footage
from recon.formats.images import read_image
from recon.formats.points import axes, write_points
from recon.formats.tables import read_table, write_table
from recon.networks.crops import crop_to_box, cut, moved

FORMAT_VERSION = 1
RECORD = "detection.json"
ENTRIES = ("masks", "keypoints", "boxes", "quality", "sheet.jpg")
_CELL, _COLUMNS, _CELLS = (320, 200), 6, 66


def write_tables(folder: Path, found: Mapping[str, Found]) -> None:
    for part in ("keypoints", "boxes", "quality"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name, camera in found.items():
        points = axes(camera.joints.round(2)) | {"confidence": camera.confidence.round(3)}
        write_points(folder / "keypoints" / f"{name}.csv", camera.frames, DETECTED, points)
        present = np.isfinite(camera.boxes[:, 0])
        sides = dict(zip(("x0", "y0", "x1", "y1"), camera.boxes[present].T, strict=True))
        write_table(folder / "boxes" / f"{name}.csv", {"frame": camera.frames[present], **sides}, decimals=1)
        quality = {"expected_dice": camera.certainty, "mean_confidence": camera.confidence.mean(axis=1)}
        write_table(folder / "quality" / f"{name}.csv", {"frame": camera.frames, **quality}, decimals=3)


def unsure_frames(folder: Path, camera: str) -> frozenset[int]:
    table = read_table(folder / "quality" / f"{camera}.csv", ("frame", "expected_dice"))
    return frozenset(table.integers("frame")[table.numbers("expected_dice") < SURE].tolist())


def read_record(folder: Path) -> dict[str, Any]:
    """Empty if there is none that can be read."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_sheet(folder: Path, videos: Mapping[str, Footage], found: Mapping[str, Found]) -> None:
    """Frames spread through each video, with the outline (red if unsure) and the joints (blue on the left)."""
    cells, each = [], _COLUMNS * max(_CELLS // _COLUMNS // len(found), 1)
    for name, camera in found.items():
        for index in np.unique(np.linspace(0, len(camera.frames) - 1, each).round().astype(int)):
            frame, box = int(camera.frames[index]), camera.boxes[index]
            box = np.array([0, 0, *videos[name].size]) if np.isnan(box).any() else box
            crop = crop_to_box(box + 0.1 * max(box[2:] - box[:2]) * np.array([-1, -1, 1, 1]), _CELL, stretch=1)
            image = videos[name].image(frame)
            assert image is not None
            cell = cv2.cvtColor(cut(image, crop, _CELL, cv2.BORDER_CONSTANT), cv2.COLOR_RGB2BGR)
            mask = cut(read_image(folder / "masks" / name / f"{frame:06d}.png"), crop, _CELL, cv2.BORDER_CONSTANT)
            loops = cv2.findContours((mask > 127).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
            cv2.drawContours(cell, loops, -1, (0, 230, 255) if camera.certainty[index] >= SURE else (0, 0, 255))
            for joint, point in zip(DETECTED, moved(camera.joints[index], crop), strict=True):
                if np.isfinite(point).all():
                    colour = (255, 120, 0) if joint.startswith("left") else (200, 0, 255)
                    cv2.circle(cell, point.round().astype(int).tolist(), 2, colour, -1, cv2.LINE_AA)
            cv2.putText(
                cell, f"{name} {frame}", (4, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (255, 255, 255), 1, cv2.LINE_AA
            )
            cells.append(cell)
        cells += [0 * cells[0]] * (-len(cells) % _COLUMNS)
        videos[name].close()
    rows = [np.hstack(cells[start : start + _COLUMNS]) for start in range(0, len(cells), _COLUMNS)]
    cv2.imencode(".jpg", np.vstack(rows))[1].tofile(folder / "sheet.jpg")
