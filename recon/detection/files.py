"""What `recon detect` writes."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from fitting.body.names import DETECTED
from recon.detection.route import SURE, Found
from recon.formats.points import axes, write_points
from recon.formats.tables import read_table, write_table

FORMAT_VERSION = 1
RECORD = "detection.json"
ENTRIES = ("masks", "keypoints", "boxes", "quality", "sheet.jpg")


def write_tables(folder: Path, found: Mapping[str, Found]) -> None:
    for part in ("keypoints", "boxes", "quality"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name, camera in found.items():
        points = axes(camera.joints.round(2)) | {"confidence": camera.confidence.round(3)}
        who = {"person": camera.person} if camera.person.any() else {}
        points |= {key: np.repeat(each, len(DETECTED)) for key, each in who.items()}
        write_points(folder / "keypoints" / f"{name}.csv", camera.frames, DETECTED, points)
        present = np.isfinite(camera.boxes[:, 0])
        boxes = {"frame": camera.frames, **dict(zip(("x0", "y0", "x1", "y1"), camera.boxes.T, strict=True)), **who}
        write_table(folder / "boxes" / f"{name}.csv", {key: each[present] for key, each in boxes.items()}, decimals=1)
        quality = {"expected_dice": camera.certainty, "mean_confidence": camera.confidence.mean(axis=1)}
        write_table(folder / "quality" / f"{name}.csv", {"frame": camera.frames, **quality, **who}, decimals=3)


def unsure_frames(folder: Path, camera: str, person: str) -> frozenset[int]:
    """Of one `person`, or of anybody if that is empty."""
    table = read_table(folder / "quality" / f"{camera}.csv", ("frame", "expected_dice"))
    own = (table.cells["person"] == person).to_numpy() if person and "person" in table else True
    return frozenset(table.integers("frame")[own & (table.numbers("expected_dice") < SURE)].tolist())


def read_record(folder: Path) -> dict[str, Any]:
    """Empty if there is none that can be read."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
