"""Lists of frames and of names, as notes and reasons word them."""

from collections.abc import Sequence

from calibration.common import Array
from recon.formats.names import names_text
from recon.kinematics.signals import runs

FrameSpan = tuple[int, int]
"""The first and the last of some consecutive frames, in the trial's numbers."""

_MAX_LISTED_SPANS = 12


def frame_spans(frames: Array, selected: Array) -> list[FrameSpan]:
    """The spans of those of the consecutive `frames` (frame,) that are `selected` (frame,)."""
    return [(int(frames[run.start]), int(frames[run.stop - 1])) for run in runs(selected)]


def frames_text(spans: Sequence[FrameSpan]) -> str:
    """Such as "frames 3-9, 14". A long list is cut short."""
    texts = [str(first) if first == last else f"{first}-{last}" for first, last in spans[:_MAX_LISTED_SPANS]]
    if len(spans) > _MAX_LISTED_SPANS:
        texts.append("...")
    is_one_frame = len(spans) == 1 and spans[0][0] == spans[0][1]
    return f"{'frame' if is_one_frame else 'frames'} {', '.join(texts)}"


def points_text(names: Sequence[str]) -> str:
    """Such as "left knee and left ankle", from the names of points."""
    return names_text([name.replace("_", " ") for name in names])
