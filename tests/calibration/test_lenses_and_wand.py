"""Calibration with known lenses, pictures of a board, and a wand."""

import cv2
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.transform import Rotation

import recon
from calibration import Board, CalibrationError, Lens, Wand, calibrate, calibrate_lens, triangulate
from calibration.geometry import homogeneous
from recon.simulation.scene import control_frame

FRAME = control_frame(np.array([2.0, 0, -1]))
CHECK = np.random.default_rng(1).uniform([-0.5, -1, -1.8], [4.5, 1, -0.2], (200, 3))


def pictures(camera, markers, count=8):
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    if markers:
        printed = cv2.aruco.CharucoBoard((8, 6), 1.0, 0.75, dictionary).generateImage((640, 480))
    else:
        printed = np.kron(np.indices((6, 8)).sum(0) % 2 * 255, np.ones((80, 80))).astype(np.uint8)
    printed = cv2.GaussianBlur(np.pad(printed, 60, constant_values=255), (0, 0), 1)
    every_pixel = np.dstack(np.meshgrid(*map(np.arange, camera.size))).astype(float)
    rays = homogeneous(camera.normalised_from_pixels(every_pixel))
    rng = np.random.default_rng(0)
    for _ in range(count):
        turn = Rotation.from_rotvec(rng.uniform(-0.5, 0.5, 3)).as_matrix()
        centre = rng.normal([0, 0, 1500], [120, 40, 50])
        on_board = rays @ np.linalg.inv(np.column_stack([turn[:, :2], centre])).T
        x, y = (on_board[..., :2] / on_board[..., 2:] + [380, 300]).astype(np.float32).transpose(2, 0, 1)
        yield cv2.remap(printed, x, y, cv2.INTER_LINEAR, borderValue=128)


def halved(camera):
    return camera.cropped((0, 0), (1024, 450), zoom=0.5)


def clicked(cameras, points, seed, noise=0.7):
    rng = np.random.default_rng(seed)
    return {camera.name: camera.project(points) + rng.normal(0, noise, (*points.shape[:-1], 2)) for camera in cameras}


def error_mm(found, true):
    points = triangulate(found.cameras, np.stack([camera.project(CHECK) for camera in true])).points
    return 1000 * np.linalg.norm(points - CHECK, axis=1).mean()


def waved(seed, frames=150):
    time = np.arange(frames)[:, None] / 25
    rng = np.random.default_rng(seed)
    centre = [2, 0, -1] + [2.3, 0.8, 0.6] * np.sin(time * [1.3, 3.1, 4.3] + rng.uniform(0, 6, 3))
    along = Rotation.from_rotvec(2 * np.sin(time * [2.1, 1.2, 2.9])).apply([0.25, 0, 0])
    return np.stack([centre + along, centre - along], axis=1)


@pytest.mark.parametrize("markers", [None, "4x4_50"])
def test_a_board_gives_the_lens(markers, pool_cameras):
    camera = halved(pool_cameras[0])
    lens = calibrate_lens(Board((8, 6), markers), pictures(camera, markers), camera.size)
    assert lens.pictures >= 6
    assert abs(lens.matrix[0, 0] / camera.focal_px - 1) < 0.01
    assert abs(lens.distortion[0] - camera.distortion[0]) < 0.05
    with pytest.raises(CalibrationError, match="found in 0 pictures"):
        calibrate_lens(Board((12, 11), markers and "6x6_50"), pictures(camera, markers, 2), camera.size)


@pytest.mark.parametrize("seed", range(2))
def test_lenses_or_a_wand_mend_a_small_frame(seed, pool_cameras):
    small = FRAME[12:30:2]
    sizes = {camera.name: camera.size for camera in pool_cameras}
    clicks = clicked(pool_cameras, small, seed)
    ends = np.stack(list(clicked(pool_cameras, waved(seed), seed).values()))
    ends[1, 20:30] = ends[1, 20:30, ::-1]
    ends[2, 50] = 100
    lenses = {camera.name: Lens(camera.matrix, camera.distortion) for camera in pool_cameras}
    alone_mm = error_mm(calibrate(small, clicks, sizes), pool_cameras)
    with_lenses = calibrate(small, clicks, sizes, lenses=lenses)
    with_wand = calibrate(small, clicks, sizes, wand=Wand(0.5, ends))
    assert error_mm(with_lenses, pool_cameras) < 0.5 * alone_mm
    assert error_mm(with_wand, pool_cameras) < 0.5 * alone_mm
    assert with_wand.wand.rms_mm < 4
    assert abs(with_wand.wand.mean_mm) < 0.5
    with pytest.raises(CalibrationError, match=r"0\.5\d* m long, not 0\.75|0\.49\d* m long, not 0\.75"):
        calibrate(small, clicks, sizes, wand=Wand(0.75, ends))


def test_a_wand_leaves_a_known_lens_alone_and_need_not_show_in_every_camera(pool_cameras):
    cameras = pool_cameras[:3]
    ends = np.stack(list(clicked(cameras, waved(0, frames=40), 0).values()))
    ends[2] = np.nan
    sizes = {camera.name: camera.size for camera in cameras}
    lenses = {"cam1": Lens(cameras[0].matrix, cameras[0].distortion)}
    found = calibrate(FRAME, clicked(cameras, FRAME, 0), sizes, lenses=lenses, wand=Wand(0.5, ends))
    np.testing.assert_array_equal(found.cameras[0].matrix, cameras[0].matrix)
    assert error_mm(found, cameras) < 3


def test_a_lens_calibrated_in_air_is_refused_under_water(pool_cameras):
    lenses = {"cam2": Lens(pool_cameras[1].matrix * [[0.75, 1, 1], [1, 0.75, 1], [1, 1, 1]], np.zeros(5))}
    with pytest.raises(CalibrationError, match=r"cam2's clicks miss.*under water"):
        calibrate(FRAME, clicked(pool_cameras, FRAME, 0), {c.name: c.size for c in pool_cameras}, lenses=lenses)


def test_a_trial_with_a_board_and_a_wand_that_is_out_of_step(pool_cameras, tmp_path):
    cameras = [halved(camera) for camera in pool_cameras[:3]]
    (tmp_path / "trial.toml").write_text(
        'image_size = [1024, 450]\nwand_length = 0.5\nboard = { squares = [8, 6], markers = "4x4_50" }\n'
    )
    for part in ("wand", "boards/cam1"):
        (tmp_path / "calibration" / part).mkdir(parents=True)
    np.savetxt(tmp_path / "calibration/frame.csv", FRAME, delimiter=",")
    for number, picture in enumerate(pictures(cameras[0], True)):
        cv2.imwrite(str(tmp_path / f"calibration/boards/cam1/{number}.png"), picture)
    for (name, clicks), ends, start in zip(
        clicked(cameras, FRAME, 0, 0.4).items(), clicked(cameras, waved(0), 0, 0.4).values(), (4, 0, 9), strict=True
    ):
        np.savetxt(tmp_path / f"calibration/{name}.csv", clicks, delimiter=",")
        rows = [(frame, end, *ends[start + frame, n]) for frame in range(130) for n, end in enumerate("ab")]
        pd.DataFrame(rows, columns=["frame", "point", "x", "y"]).to_csv(tmp_path / f"calibration/wand/{name}.csv")
    found = recon.calibrate_trial(tmp_path)
    assert found.fits[0].lens.pictures >= 6
    assert found.wand.frames > 100
    assert error_mm(found, cameras) < 6


@pytest.mark.parametrize("aid", ["none", "lenses", "wand"])
def test_the_drawn_cameras_scatter_as_far_as_calibrations_err(aid, pool_cameras):
    small = FRAME[12:30]
    sizes = {camera.name: camera.size for camera in pool_cameras}
    lenses = {camera.name: Lens(matrix=camera.matrix, distortion=camera.distortion) for camera in pool_cameras}
    errors_mm, scatters_mm = [], []
    for seed in range(4):
        wand = Wand(0.5, np.stack(list(clicked(pool_cameras, waved(seed)[::3], seed + 10).values())))
        aids = {"none": {}, "lenses": {"lenses": lenses}, "wand": {"wand": wand}}[aid]
        found = calibrate(small, clicked(pool_cameras, small, seed), sizes, **aids)
        errors_mm.append(error_mm(found, pool_cameras))
        scatters_mm += [error_mm(found, rig) for rig in zip(*found.draws.values(), strict=True)]
    assert 0.6 < np.mean(scatters_mm) / np.mean(errors_mm) < 2
