"""A fit to spoilt evidence is right, or says that it does not know."""

from dataclasses import replace
from itertools import compress
from types import SimpleNamespace

import numpy as np
import pytest

import recon
from fitting import fit_body
from fitting.body.names import REPORTED
from fitting.body.parts import PART, PARTS
from fitting.initialise.tracks import track_keypoints
from fitting.options import Limits
from fitting.stages.stray_views import find_stray_views
from fitting.stretch import _best_rival, _Rival


def spoilt(failure, motion, seed):
    return recon.simulate(recon.Scenario(motion=motion, seed=seed, cameras=4, fps=25, seconds=1.2, failures=(failure,)))


def overconfident_share(fit, truth):
    errors = np.linalg.norm(fit.joints - truth.joints, axis=-1)
    return (errors > np.maximum(0.025, 3 * fit.sigma)).sum() / np.isfinite(errors).sum()


def test_feet_that_the_masks_lack_are_doubted_and_the_arms_are_not():
    truth = spoilt("cut-feet", "kick", seed=0)
    assert len(truth.failures[0].frames) == 30
    fit = fit_body(truth.observations())
    assert overconfident_share(fit, truth) <= 0.02
    assert fit.conflicts[..., [PART["left foot"], PART["right foot"]]].any()
    assert not (fit.sigma[:, REPORTED.index("left_toe_tip")] < 0.04).any()
    assert (fit.sigma[:, REPORTED.index("left_elbow")] < 0.02).all()


@pytest.mark.parametrize("parts", [("knee", "ankle"), ("elbow", "wrist")])
def test_a_limb_that_every_camera_puts_on_the_other_is_found_by_the_masks_or_left_empty(parts):
    truth = recon.simulate(recon.Scenario(motion="land", seed=2, cameras=4, fps=25, seconds=1.2))
    keypoints = truth.keypoints.copy()
    for part in parts:
        keypoints[:, :, truth.names.index(f"right_{part}")] = keypoints[:, :, truth.names.index(f"left_{part}")]
    observations = replace(truth.observations(), keypoints=keypoints)
    merged = [REPORTED.index(f"right_{part}") for part in parts]

    fit = fit_body(observations)
    assert overconfident_share(fit, truth) <= 0.02
    assert np.linalg.norm(fit.joints - truth.joints, axis=-1)[:, merged].mean() < 0.02
    assert {part.end for part in compress(PARTS, fit.sought.any(axis=0))} >= {f"right_{part}" for part in parts}
    assert not any(part.name.startswith("left") for part in compress(PARTS, fit.sought.any(axis=0)))

    without_masks = fit_body(replace(observations, outlines=None))
    assert np.isnan(without_masks.joints[:, merged]).all()
    assert overconfident_share(without_masks, truth) <= 0.02


def test_an_arm_that_has_no_keypoints_is_found_in_the_silhouettes():
    truth = recon.simulate(recon.Scenario(motion="land", seed=2, cameras=4, fps=25, seconds=1.2))
    arm = ["left_elbow", "left_wrist"]
    kept = [index for index, name in enumerate(truth.names) if name not in arm]
    names = tuple(truth.names[index] for index in kept)
    fit = fit_body(replace(truth.observations(), names=names, keypoints=truth.keypoints[:, :, kept], confidence=None))
    errors = np.linalg.norm(fit.joints - truth.joints, axis=-1)
    assert errors[:, [REPORTED.index(name) for name in arm]].mean() < 0.02
    assert (fit.sigma[:, REPORTED.index("left_wrist")] > 2 * fit.sigma[:, REPORTED.index("left_ankle")]).all()


def test_a_knocked_camera_is_left_out_from_the_knock_on_and_casts_no_doubt():
    truth = spoilt("knock", "kick", seed=1)
    (knock,) = truth.failures
    expected = np.zeros((30, 4), bool)
    expected[knock.frames.start :, knock.cameras[0]] = True
    fit = fit_body(truth.observations())
    assert (fit.stray_views == expected).all()
    assert not fit.conflicts.any()
    assert truth.error_mm(fit.joints) < 10


def test_a_view_strays_only_if_it_is_outvoted_for_some_time():
    agreement = np.full((60, 6), 0.97)
    agreement[:, 5] = np.linspace(0.5, 0.85, 60)  # a camera that is never good
    agreement[5:25, 1] = 0.4
    agreement[12, 1] = np.nan  # an empty mask within that run
    agreement[30:33, 2] = 0.4
    agreement[40:, :3] = 0.4
    frames, cameras = np.nonzero(find_stray_views(agreement, 50, Limits()))
    assert frames.tolist() == list(range(5, 25))
    assert set(cameras) == {1}


def test_one_of_three_views_strays_though_it_drags_another_along():
    agreement = np.full((60, 3), 0.98)
    agreement[40:] = [0.75, 0.94, 0.57]
    frames, cameras = np.nonzero(find_stray_views(agreement, 50, Limits()))
    assert frames.tolist() == list(range(40, 60))
    assert set(cameras) == {2}
    assert not find_stray_views(agreement[:, 1:], 50, Limits()).any()  # Of two, either may be the one.


def test_a_start_with_slightly_better_outlines_loses_if_it_strains_anatomy():
    def rival(agreement, anatomy):
        return _Rival(
            estimate=SimpleNamespace(minimum=SimpleNamespace(costs={"anatomy": anatomy})), agreement=agreement
        )

    likeliest = rival(0.86, anatomy=600)
    assert _best_rival([likeliest, rival(0.9, anatomy=1800)], Limits()) is likeliest
    assert _best_rival([likeliest, rival(0.9, anatomy=600)], Limits()) is not likeliest


def test_a_leg_that_no_camera_shows_does_not_swap_the_other_away():
    truth = recon.simulate(recon.Scenario(motion="land", cameras=4, fps=25, swaps=0))
    keypoints = truth.keypoints.copy()
    keypoints[:, :, [truth.names.index("right_knee"), truth.names.index("right_ankle")]] = np.nan
    tracks = track_keypoints(replace(truth.observations(masks=False), keypoints=keypoints))
    assert (tracks.labels == np.arange(len(truth.names))).mean() > 0.98
