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
from fitting.initialise.swaps import partners
from fitting.initialise.tracks import track_keypoints
from fitting.observations import ClickedJoints
from fitting.options import DoubtOptions, Limits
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


def test_a_limb_is_found_from_masks_in_every_third_frame():
    truth = recon.simulate(recon.Scenario(motion="land", seed=2, cameras=4, fps=50, seconds=0.9))
    leg = [truth.names.index(f"right_{part}") for part in ("knee", "ankle")]
    keypoints = truth.keypoints.copy()
    keypoints[:, :, leg] = keypoints[:, :, [truth.names.index(f"left_{part}") for part in ("knee", "ankle")]]
    observations = truth.observations()
    outlines = [views if frame % 3 == 1 else [None] * 4 for frame, views in enumerate(observations.outlines)]
    fit = fit_body(replace(observations, keypoints=keypoints, outlines=outlines))
    assert np.linalg.norm(fit.joints - truth.joints, axis=-1)[:, leg].mean() < 0.025


def test_a_slow_camera_leaves_no_gap_in_the_keypoints():
    truth = recon.simulate(recon.Scenario(motion="land", seed=2, cameras=2, fps=50, seconds=0.6, swaps=0))
    pictures = np.column_stack([np.arange(30), np.arange(30) // 2 * 2])
    fit = fit_body(
        replace(truth.observations(), keypoints=truth.keypoints[pictures, [0, 1]], keypoint_times=pictures / 50)
    )
    assert (fit.sigma[:, :4] < DoubtOptions().outlines_only_m).all()


def test_a_clicked_joint_is_no_gap_though_the_detector_lacks_it():
    truth = recon.simulate(recon.Scenario(seed=2, cameras=4, fps=25, seconds=0.6, swaps=0))
    is_clicked = np.isin(truth.names, ["left_knee", "left_ankle"])[:, None]
    pixels = np.where(
        is_clicked, [[camera.project(joints[:15]) for camera in truth.cameras] for joints in truth.joints], np.nan
    )
    clicks = ClickedJoints(pixels=pixels, confidence=1.0 * np.isfinite(pixels[..., 0]))
    fit = fit_body(
        replace(truth.observations(), keypoints=np.where(is_clicked, np.nan, truth.keypoints), clicks=clicks)
    )
    assert not fit.sought.any()
    assert (fit.sigma[:, REPORTED.index("left_ankle")] < 0.01).all()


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


def test_a_camera_that_is_swapped_throughout_is_put_right_and_not_followed():
    truth = recon.simulate(recon.Scenario(motion="pullout", seed=202, cameras=3, fps=25, seconds=1.6, swaps=0))
    keypoints = truth.keypoints.copy()
    keypoints[:, 0] = keypoints[:, 0, partners(truth.names)]
    labels = track_keypoints(replace(truth.observations(masks=False), keypoints=keypoints)).labels
    assert (labels[:, 0] == partners(truth.names)).mean() > 0.95
    assert (labels[:, 1:] == np.arange(len(truth.names))).mean() > 0.95


def test_a_view_strays_if_it_drops_far_though_its_masks_never_convince():
    agreement = np.full((60, 4), 0.82)
    agreement[40:, 3] = 0.15
    assert (find_stray_views(agreement, 50, Limits()) == (agreement < 0.5)).all()


def test_a_leg_that_no_camera_shows_does_not_swap_the_other_away():
    truth = recon.simulate(recon.Scenario(motion="land", cameras=4, fps=25, swaps=0))
    keypoints = truth.keypoints.copy()
    keypoints[:, :, [truth.names.index("right_knee"), truth.names.index("right_ankle")]] = np.nan
    tracks = track_keypoints(replace(truth.observations(masks=False), keypoints=keypoints))
    assert (tracks.labels == np.arange(len(truth.names))).mean() > 0.98
