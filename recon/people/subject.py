"""Follow one person among bystanders."""

from collections.abc import Sequence

import numpy as np

from calibration.camera import Array, Camera
from recon.errors import InputError
from recon.formats.keypoints.detections import Detections
from recon.people.tracking import Track, distances_m

_NEAR_M, _SAME_PLACE_M_S = 0.5, 3.0


def whole_people(tracks: Sequence[Track], fps: float) -> list[Track]:
    """Join the tracks of someone who was lost for a while, and drop glimpses. Those who are seen most come first."""
    people: list[Track] = []
    for track in sorted(tracks, key=lambda track: min(track.poses)):
        first = min(track.poses)
        jumps = [
            np.linalg.norm(np.nanmedian(track.poses[first], 0) - np.nanmedian(person.poses[person.last], 0))
            / (_NEAR_M + _SAME_PLACE_M_S * (first - person.last) / fps)
            if person.last < first
            else np.inf
            for person in people
        ]
        if len(track.poses) < min(3, len(tracks[0].poses)):
            continue
        if min(jumps, default=np.inf) < 1:
            person = people[int(np.argmin(jumps))]
            person.rows |= track.rows
            person.poses |= track.poses
        else:
            people.append(Track(dict(track.rows), dict(track.poses)))
    people.sort(key=lambda person: -person.sightings)
    return [person for person in people if person.sightings >= 0.03 * people[0].sightings]


def choose_subject(people: Sequence[Track], number: int | None, where: object) -> tuple[Track, str]:
    """The person with this `number`, or else the first, and a note that says so."""
    if not people:
        raise InputError(
            f"{where} has several people in a frame, and no two cameras agree on any. Check the calibration and its "
            "unit, and that each camera's keypoints are in the right file."
        )
    listed = "; ".join(
        f"{count} at ({', '.join(f'{value:.1f}' for value in person.place)}) m, seen {person.sightings} times"
        for count, person in enumerate(people[:8], 1)
    )
    if (number or 1) > len(people):
        raise InputError(f"{where} has no person {number}. Set subject in trial.toml to one of these: {listed}.")
    return people[(number or 1) - 1], (
        f"More than one person is in view. Person {number or 1} was followed; subject in trial.toml chooses another. "
        f"Those whom two cameras see: {listed}."
    )


def rows_of(person: Track, others: Sequence[Track], index: int, camera: Camera, view: Detections, fps: float) -> Array:
    """In each frame, the person's row of one camera: as tracked, or else the free one nearest to them."""
    taken = {rows.get(index) for other in others if other is not person for rows in other.rows.values()}
    known, chosen = np.array(sorted(person.poses)), []
    for frame in np.unique(view.frames).tolist():
        nearest = int(known[np.abs(known - frame).argmin()])
        rows = [row for row in range(*np.searchsorted(view.frames, [frame, frame + 1])) if row not in taken]
        if index in person.rows.get(frame, {}):
            chosen.append(person.rows[frame][index])
        elif rows and abs(nearest - frame) <= 0.3 * fps:
            cost = distances_m(camera, person.poses[nearest][None], view.pixels[rows], view.confidence[rows])[0]
            chosen += [rows[cost.argmin()]] if cost.min() < _NEAR_M else []
    return np.array(chosen, int)
