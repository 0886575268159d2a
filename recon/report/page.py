"""`report.html`."""

import base64
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from calibration.camera import Array, Camera
from fitting.progress import Progress
from recon.export.glb import glb_bytes
from recon.formats.axes import axis_vector, y_up_from
from recon.kinematics.signals import derivative
from recon.report.html import data_uri, write_page
from recon.report.overlays import close_ups, sample_frames
from recon.report.wording import FIGURES, SKILLS, findings
from recon.results.result import Result
from recon.trial.loading import Trial

_STILLS, _MOST_STILLS = 6, 96
_PLOT_POINTS = 2500


def write_report(trial: Trial, result: Result, path: Path, progress: Progress) -> None:
    indices = sample_frames(result, min(_STILLS, _MOST_STILLS // len(result.cameras)))

    def stills(camera: Camera) -> list[str]:
        images = close_ups(trial, result, camera, indices)
        return [
            data_uri(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes(), "image/jpeg")
            for image in images
        ]

    pictures = {}
    with ThreadPoolExecutor(2) as pool:
        for camera, images in zip(result.cameras, pool.map(stills, result.cameras), strict=True):
            pictures[camera.name] = images
            progress("Drawing the report", len(pictures), len(result.cameras))
    data = {
        "fps": result.fps,
        "firstFrame": int(result.frames[0]),
        "frames": len(result.frames),
        "stills": indices.tolist(),
        "scene": _scene(result),
        "plots": _plots(result),
        "curves": result.metrics.get("curves"),
        "spans": [span["start_s"] for span in result.metrics.get("cycles", result.metrics.get("phases", []))],
    }
    write_page(
        "report.html", path, run=result.run, metrics=result.metrics, figures=FIGURES, findings=findings(result),
        skill=SKILLS.get(result.metrics.get("skill", ""), "Movement"), pictures=pictures,
        still_frames=result.frames[indices].tolist(), data=data,
    )  # fmt: skip


def _numbers(values: Array, decimals: int) -> list[Any]:
    return np.where(np.isfinite(values), values.round(decimals).astype(object), np.array(None)).tolist()


def _scene(result: Result) -> dict[str, Any]:
    """In the viewer's world: y up, and centred on the body's path."""
    upright, origin = y_up_from(result.up), np.nanmean(result.kinematics.centre_of_mass, axis=0)

    def frustum(camera: Camera) -> list[Any]:
        corners = camera.rays(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.array(camera.size, float))
        local = 0.25 * np.vstack([np.zeros(3), np.column_stack([corners, np.ones(4)])])
        return _numbers((camera.centre + local @ camera.rotation - origin) @ upright.T, 3)

    level, height = result.run["settings"]["water_level"], origin @ axis_vector(result.up)
    return {
        "glb": base64.b64encode(glb_bytes(result, origin)).decode(),
        "cameras": [{"name": camera.name, "points": frustum(camera)} for camera in result.cameras],
        "path": _numbers((result.kinematics.centre_of_mass - origin) @ upright.T, 3),
        "forward": (upright @ result.metrics["course"]["forward"]).tolist(),
        "water": None if level is None else level - height,
        "floor": float(np.nanmin(result.joints @ axis_vector(result.up)) - height - 0.02),
    }


def _plots(result: Result) -> dict[str, Any]:
    kinematics, kept = result.kinematics, slice(None, None, -(-len(result.frames) // _PLOT_POINTS))
    angles: dict[str, list[dict[str, Any]]] = {}
    for index, name in enumerate(kinematics.angle_names):
        side, _, rest = name.partition("_")
        label, key = (side, rest) if side in ("left", "right") else ("angle", name)
        values, sigma = kinematics.angles_deg[kept, index], kinematics.angle_sigma_deg[kept, index]
        assumed = bool(kinematics.angle_from_prior[result.known, index].mean() > 0.5)
        angles.setdefault(key, []).append(
            {"label": label, "values": _numbers(values, 1), "sigma": _numbers(sigma, 1), "assumed": assumed}
        )
    speeds: dict[str, list[dict[str, Any]]] = {}
    tracks = np.hstack([kinematics.centre_of_mass[:, None], result.joints])
    magnitudes = np.linalg.norm(derivative(tracks, result.fps), axis=-1)
    for name, values, sigma in zip(
        ("centre_of_mass", *result.names), magnitudes.T, kinematics.speed_sigma_m_s.T, strict=True
    ):
        side, _, rest = name.partition("_")
        label, key = (side, rest) if side in ("left", "right") else ("speed", name)
        speeds.setdefault(key, []).append(
            {"label": label, "values": _numbers(values[kept], 3), "sigma": _numbers(sigma[kept], 3)}
        )
    return {"time": _numbers(result.time[kept], 4), "angles": list(angles.items()), "speeds": list(speeds.items())}
