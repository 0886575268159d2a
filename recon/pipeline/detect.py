"""`recon detect`."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

import numpy as np

from calibration.camera import Camera
from calibration.errors import ReconError, require_choice
from fitting.fit import choose_device, fit_body
from fitting.progress import Progress, silent
from recon.detection import is_installed
from recon.detection.across_views import between_views_mm, complete, with_sides_alike, without_unsure_masks
from recon.detection.files import ENTRIES, FORMAT_VERSION, RECORD, read_record, write_sheet, write_tables
from recon.detection.route import SURE, Found, Route
from recon.errors import InputError
from recon.formats.atomic import atomic_file, require_file_names
from recon.formats.footage import Footage, footage_paths
from recon.formats.settings import write_json
from recon.networks.presets import weights_file
from recon.trial.layout import MAX_FRAMES, choose
from recon.trial.loading import Trial, load_trial
from recon.trial.outlines import with_outlines
from recon.trial.recordings import frame_rate, open_videos, sized
from recon.trial.rig import has_calibration, load_rig
from recon.trial.settings import TrialSettings, read_settings

RouteName = Literal["auto", "shipped", "pretrained"]

_WORK = ".recon-detect"
_MIN_SURE_SHARE, _MAX_BETWEEN_VIEWS_MM = 0.6, 70.0
_TO_LABEL = 40


@dataclass(frozen=True)
class _Outcome:
    route: Route
    found: dict[str, Found]
    between_views_mm: float | None = None
    fault: str | None = None  # of the detections, when taken as a trial
    trial: Trial | None = None

    @property
    def sure_share(self) -> float:
        certainty = np.concatenate([each.certainty for each in self.found.values()])
        return float((certainty >= SURE).sum() / max(np.isfinite(certainty).sum(), 1))

    @property
    def problem(self) -> str | None:
        if not any(np.isfinite(each.certainty).any() for each in self.found.values()):
            return "nobody was found"
        if self.sure_share < _MIN_SURE_SHARE:
            return f"only {self.sure_share:.0%} of the outlines are sure"
        if (self.between_views_mm or 0) > _MAX_BETWEEN_VIEWS_MM:
            return f"the views' joints disagree by {self.between_views_mm:.0f} mm"
        return self.fault


def detect(
    trial: str | Path,
    out: str | Path,
    *,
    cameras: Sequence[str] | None = None,
    frames: slice = slice(None),
    route: RouteName = "auto",
    weights: str | Path | None = None,
    across_views: bool | Literal["check"] = True,
    device: str = "auto",
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write masks, keypoints and boxes to `out`, and return the content of its `detection.json`.

    A calibration is not needed. If there is one, the views are checked against one another, and, unless `across_views`
    is "check", completed from a body fitted to them all. The same call again resumes.
    """
    require_choice("route", route, ("auto", "shipped", "pretrained"))
    folder, out, weights = Path(trial), Path(out), Path(weights) if weights else None
    settings, target = read_settings(folder), choose_device(device)
    videos, rig = _videos(
        folder, settings, cameras, calibrated=bool(across_views) and has_calibration(folder, settings)
    )
    wanted = {
        name: [f for f in video.frames if (frames.start or 0) <= f < (frames.stop or np.inf)]
        for name, video in videos.items()
    }
    if empty := [name for name, own in wanted.items() if not own]:
        raise InputError(f"{videos[empty[0]].path} has none of the frames asked for. Change --frames.")
    job = _fingerprint(videos, wanted, weights)
    request = f"{job} {route} {across_views} {is_installed()} {[c.projection_matrix.round(3).tolist() for c in rig]}"
    request = hashlib.sha256(request.encode()).hexdigest()
    if (record := read_record(out)).get("request") == request and all((out / name).exists() for name in ENTRIES):
        return record
    _claim(out, job)

    outcomes: list[_Outcome] = []
    for name in ["shipped", *["pretrained"] * is_installed()] if route == "auto" else [route]:
        way = Route(
            name, videos, wanted, frame_rate(settings, videos), weights, out / _WORK / job / name, target, progress
        )
        outcomes.append(_assessed(way, folder, rig, frames))
        if outcomes[-1].problem is None:
            break
    best = min(
        outcomes,
        key=lambda each: (
            each.problem is not None,
            each.sure_share < _MIN_SURE_SHARE,
            each.between_views_mm or -each.sure_share,
        ),
    )
    notes = [f"The {each.route.name} route was set aside: {each.problem}." for each in outcomes if each is not best]

    staging, found = out / _WORK / "final", best.found
    shutil.rmtree(staging, ignore_errors=True)
    shutil.copytree(best.route.folder / "masks", staging / "masks")
    if across_views is True and best.trial and not best.problem:
        try:
            fit = fit_body(with_outlines(best.trial, progress), device=device, progress=progress)
            found = complete(staging, found, best.trial, fit, progress)
            notes.append("Each view was completed from a body fitted to them all, so the views are not independent.")
        except ReconError as error:
            best = replace(best, fault=f"no body fits them ({error})")
    write_tables(staging, found)
    write_sheet(staging, videos, found)
    record = {
        "format_version": FORMAT_VERSION,
        "request": request,
        "route": best.route.name,
        "problem": best.problem
        and f"These detections are not good enough: {best.problem.rstrip('.')}. {_advice(best)}",
        "between_views_mm": best.between_views_mm,
        "cameras": {
            name: {
                "frames": len(each.frames),
                "found": int(np.isfinite(each.certainty).sum()),
                "sure": int((each.certainty >= SURE).sum()),
            }
            for name, each in found.items()
        },
        "notes": notes,
    }
    _publish(staging, out, record)
    return record


def _videos(
    folder: Path, settings: TrialSettings, wanted: Sequence[str] | None, *, calibrated: bool
) -> tuple[dict[str, Footage], list[Camera]]:
    source = settings.path(folder, "videos")
    rig = list(load_rig(folder, settings, wanted).cameras) if calibrated else []
    names = [camera.name for camera in rig] or choose(footage_paths(source), wanted, source)
    if not (videos := open_videos(folder, settings, names)):
        raise InputError(f"{source} has no footage of any camera. Add it, as CAMERA.mp4 or a folder CAMERA of images.")
    require_file_names(videos)
    rig = [sized(folder, settings, camera, videos) for camera in rig if camera.name in videos]
    return videos, rig * (len(rig) > 1)


def _fingerprint(videos: Mapping[str, Footage], frames: Mapping[str, Sequence[int]], weights: Path | None) -> str:
    files = [
        *(file for video in videos.values() for file in video.files),
        weights_file("fishnet", weights),
        weights_file("poseidon", weights),
    ]
    facts = [version("swimrecon"), {name: [own[0], own[-1], videos[name].turn] for name, own in frames.items()}]
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(json.dumps([facts, stamps]).encode()).hexdigest()[:16]


def _claim(out: Path, job: str) -> None:
    """Only detections that we wrote, and that nobody has corrected since, may be replaced."""
    if out.is_file():
        raise InputError(f"{out} is a file. Give a folder to write into.")
    stamp = next(filter(Path.exists, [out / _WORK / "publishing", out / RECORD]), None)
    for entry in (out / name for name in ENTRIES):
        for path in filter(Path.is_file, [entry, *entry.rglob("*")]):
            if stamp is None or path.stat().st_mtime > stamp.stat().st_mtime + 2:
                raise InputError(
                    f"{path} is not as `recon detect` wrote it, and would be lost. Move it, or choose another folder."
                )
    for earlier in (path for path in (out / _WORK).glob("*/") if path.is_dir() and path.name != job):
        shutil.rmtree(earlier)


def _assessed(route: Route, folder: Path, rig: Sequence[Camera], frames: slice) -> _Outcome:
    found = route.detect()
    if not rig or route.fps is None or max(map(len, route.frames.values())) > MAX_FRAMES:
        return _Outcome(route, found)
    write_tables(route.folder, found := with_sides_alike(found, rig, route.fps))
    if (outcome := _Outcome(route, found)).problem:
        return outcome
    try:
        names = [camera.name for camera in rig]
        trial = load_trial(
            folder,
            cameras=names,
            keypoints=route.folder / "keypoints",
            masks=route.folder / "masks",
            frames=frames,
            detected=("keypoints", "masks"),
        )
    except InputError as error:
        if str(route.folder) not in str(error):
            raise
        return replace(outcome, fault=str(error).replace(f"{route.folder / 'keypoints'}: ", ""))
    return _Outcome(route, found, between_views_mm(trial.observations), None, without_unsure_masks(trial, route.folder))


def _advice(outcome: _Outcome) -> str:
    """The frames worth labelling: in each stretch of each video, the least sure one that has someone in it."""
    lists = []
    for name, found in outcome.found.items():
        present = np.flatnonzero(np.isfinite(found.certainty))
        stretches = np.array_split(
            present if len(present) else np.arange(len(found.frames)), -(-_TO_LABEL // len(outcome.found))
        )
        worst = [found.frames[each[np.nan_to_num(found.certainty[each]).argmin()]] for each in stretches if len(each)]
        lists.append(f"{name}: {', '.join(map(str, worst))}")
    extra = "" if is_installed() else 'For real footage, first add the pretrained models: pip install ".[pretrained]". '
    return (
        f"{extra}Check the calibration, if there is one. Then, in `recon label`, correct the silhouette and the joints "
        f"in these frames ({'; '.join(lists)}), run `recon train --from`, and give its folder as --weights."
    )


def _publish(staging: Path, out: Path, record: dict[str, Any]) -> None:
    (out / _WORK / "publishing").touch()
    (out / RECORD).unlink(missing_ok=True)
    for name in ENTRIES:
        if (out / name).is_dir():
            shutil.rmtree(out / name)
        (staging / name).replace(out / name)
    with atomic_file(out / RECORD) as temporary:
        write_json(temporary, record)
    shutil.rmtree(out / _WORK)
