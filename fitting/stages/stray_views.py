"""Find the frames in which one camera disagrees with all the others, as after a knock, and go on without them."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import binary_closing, binary_dilation, binary_opening

from calibration.common import Array
from fitting.observations import Observations
from fitting.options import Limits

_MIN_OTHER_CAMERAS = 2
_MIN_STRAY_FRAMES = 3
_USUAL_QUANTILE = 0.75  # of a camera's agreement, so that it may stray for most of the trial


def find_stray_views(outline_agreement: Array, fps: float, limits: Limits) -> Array:
    """Whether each (frame, camera) agrees with the body far less than it usually does, and than most cameras do.

    `outline_agreement` is a share for each (frame, camera), or NaN.
    """
    is_convincing = outline_agreement >= limits.convincing_agreement
    is_poor = outline_agreement < limits.stray_agreement
    convincing_count = is_convincing.sum(axis=1)
    is_outvoted = (convincing_count >= _MIN_OTHER_CAMERAS) & (convincing_count > is_poor.sum(axis=1))
    # Among few cameras, one that strays drags the body along, so that the others no longer convince either.
    second_worst = np.sort(outline_agreement, axis=1)[:, 1:2]
    has_others = np.isfinite(outline_agreement).sum(axis=1, keepdims=True) > _MIN_OTHER_CAMERAS
    is_far_behind = has_others & (outline_agreement < second_worst - limits.stray_margin)
    # A camera that seldom convinces has a poor calibration or poor masks throughout, which is no passing fault.
    is_sound_otherwise = 2 * is_convincing.sum(axis=0) > (outline_agreement >= limits.stray_agreement).sum(axis=0)
    usual = np.quantile(np.nan_to_num(outline_agreement), _USUAL_QUANTILE, axis=0)
    has_dropped = is_sound_otherwise | (outline_agreement < usual - limits.stray_drop)
    stray = is_poor & (is_outvoted[:, None] | is_far_behind) & has_dropped
    run = np.ones((max(round(limits.stray_s * fps), _MIN_STRAY_FRAMES), 1), bool)
    return binary_opening(stray | binary_closing(stray, run), run)


def without_views(observations: Observations, views: Array, *, lag_frames: float) -> Observations:
    """`observations`, with neither the keypoints nor the outlines of `views` (frame, camera).

    The fit had moved the pictures by up to `lag_frames` from the frames that they were given for.
    """
    pictures = binary_dilation(views, np.ones((2 * round(lag_frames) + 1, 1), bool))
    return replace(
        observations,
        keypoints=np.where(pictures[..., None, None], np.nan, observations.keypoints),
        outlines=np.where(pictures, np.array(None), np.array(observations.outlines, dtype=object)).tolist(),
    )
