"""The errors of the calibration and of the clocks reach sigma."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import recon
from calibration import calibrate
from calibration.timing.significance import remaining_errors
from fitting import fit_body, trace_outline
from fitting.diagnostics.rig_errors import RigErrors
from fitting.errors import DisagreementError
from recon.simulation.scene import control_frame, look_at


@pytest.fixture(scope="module")
def precise():
    return recon.simulate(recon.Scenario(seed=5, cameras=4, fps=25, seconds=1.2, keypoint_noise=0.1, swaps=0))


def sigma_over_error(fit, truth):
    errors = np.linalg.norm(fit.joints - truth.joints, axis=-1)[:, :12]
    return np.sqrt(np.mean(fit.sigma[:, :12] ** 2) / np.mean(errors**2))


def test_a_swimmer_beyond_a_small_control_frame_has_a_sigma_that_covers_its_error(precise):
    middle = precise.joints.mean(axis=(0, 1))
    frame = middle + [0.8, 0, 0] + 0.25 * control_frame(np.zeros(3))
    rng = np.random.default_rng(0)
    clicks = {camera.name: camera.project(frame) + rng.normal(0, 1, (len(frame), 2)) for camera in precise.cameras}
    calibration = calibrate(frame, clicks, {camera.name: camera.size for camera in precise.cameras})
    observations = replace(precise.observations(masks=False), cameras=calibration.cameras)

    trusting = fit_body(observations)
    knowing = fit_body(replace(observations, camera_draws=calibration.draws))
    assert np.array_equal(knowing.joints[:, :12], trusting.joints[:, :12])
    assert sigma_over_error(trusting, precise) < 0.7 < sigma_over_error(knowing, precise)
    assert trusting.scale_sigma == 0
    assert 0.002 < knowing.scale_sigma < 0.05


def test_a_doubtful_clock_raises_sigma_by_the_distance_that_the_body_moves(precise):
    observations = precise.observations(masks=False)
    trusting = fit_body(observations)
    doubting = fit_body(replace(observations, clock_sigma_s={camera.name: 0.02 for camera in precise.cameras}))
    added_m = np.sqrt(np.mean(doubting.sigma[:, :12] ** 2 - trusting.sigma[:, :12] ** 2))
    speeds = np.linalg.norm(np.gradient(precise.joints[:, :12], 1 / 25, axis=0), axis=-1)
    assert 0.4 < added_m / (0.02 * np.sqrt(np.mean(speeds**2))) < 1  # Four clocks' errors partly cancel.


def test_cameras_whose_outlines_disagree_raise_sigma(precise):
    observations = precise.observations(masks=False)
    shifts_px = 4 * np.random.default_rng(0).normal(size=(4, 2))
    shifted = [camera.cropped(shift, camera.size) for camera, shift in zip(precise.cameras, shifts_px, strict=True)]
    outlines = [list(map(trace_outline, precise.masks(frame), shifted, strict=True)) for frame in range(30)]
    fit = fit_body(replace(observations, cameras=tuple(shifted), outlines=outlines, find_lags="never"))
    assert precise.error_mm(fit.joints) > 8
    assert 0.7 < sigma_over_error(fit, precise) < 2


def test_a_clock_is_doubted_as_far_as_its_estimate_speaks_against_it():
    offsets = np.array([0, 0.1, 1.0, 0.0])
    errors = remaining_errors(offsets=offsets, sigma=np.array([0, 0.1, 0.3, 10]), corrections=np.zeros(4))
    first, in_step, nearly_significant, unknown = errors
    assert first == 0
    assert in_step < 0.03
    assert nearly_significant == pytest.approx(0.9, abs=0.1)
    assert unknown == pytest.approx(0.6, abs=0.1)
    corrected = remaining_errors(offsets=np.array([0, 0.5]), sigma=np.array([0, 0.05]), corrections=np.array([0, 0.5]))
    assert corrected[1] == pytest.approx(0.05)


def test_a_brief_gap_neither_hides_the_rigs_error_nor_makes_it_jump(precise):
    keypoints = precise.keypoints.copy()
    keypoints[14:16] = np.nan
    shifted = {
        camera.name: [camera.with_origin_at(np.array([x, 0, 0])) for x in (-0.03, 0.03)] for camera in precise.cameras
    }
    observations = replace(precise.observations(masks=False), keypoints=keypoints)
    trusting = fit_body(observations)
    knowing = fit_body(replace(observations, camera_draws=shifted))
    added_m = np.sqrt(knowing.sigma[:, :12] ** 2 - trusting.sigma[:, :12] ** 2)
    np.testing.assert_allclose(added_m, 0.03, atol=0.001)
    assert knowing.scale_sigma < 1e-3


@pytest.mark.parametrize("seed", range(3))
def test_a_rigid_error_goes_to_the_root_and_a_stretch_to_the_size(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(2, 19, 3))
    root = rng.normal(size=(2, 3))
    shift, turn = rng.normal(0, 0.001, (2, 3))
    arms = points - root[:, None]
    moved = root[:, None] + shift + arms @ Rotation.from_rotvec(turn).as_matrix().T
    rigid = RigErrors(points=points, errors=(moved - points)[..., None])
    assert np.allclose(rigid.root_errors(root)[..., 0], [*shift, *turn], atol=3e-5)
    assert rigid.scale_sigma < 1e-5
    assert RigErrors(points=points, errors=0.01 * arms[..., None]).scale_sigma == pytest.approx(0.01)


def test_a_camera_above_the_water_that_disagrees_is_blamed_on_refraction(precise):
    observations = precise.observations(masks=False)
    middle = precise.joints.mean(axis=(0, 1))
    overhead = look_at("above", middle + np.array([0.5, 1, 4]), middle, (1920, 1080), 1200)
    refracted = overhead.project(precise.joints[:, :15]) + np.random.default_rng(0).normal(0, 80, (30, 15, 2))
    keypoints = np.concatenate([observations.keypoints, refracted[:, None]], axis=1)
    cameras = (*observations.cameras, overhead)
    with pytest.raises(DisagreementError, match=r"in above, .* refracted by the surface"):
        fit_body(replace(observations, cameras=cameras, keypoints=keypoints, surface=np.array([0, 0, 1, 0.0])))
