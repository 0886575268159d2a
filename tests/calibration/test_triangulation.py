import numpy as np
import pytest

from calibration import triangulate


def observe(cameras, noise_px, seed=0):
    rng = np.random.default_rng(seed)
    points = np.array([2, 0, -1]) + rng.uniform(-0.6, 0.6, (50, 4, 3))
    return points, np.stack([camera.project(points) for camera in cameras]) + rng.normal(0, noise_px, (5, 50, 4, 2))


def errors_mm(result, points):
    return 1000 * np.linalg.norm(result.points - points, axis=-1)


@pytest.mark.parametrize("method", ["robust", "dlt"])
def test_exact_pixels_give_exact_points_and_one_view_gives_none(pool_cameras, method):
    points, pixels = observe(pool_cameras, 0)
    pixels[1:, 0], pixels[2:, 1] = np.nan, np.nan
    result = triangulate(pool_cameras, pixels, method=method)
    assert np.isnan(result.points[0]).all()
    assert errors_mm(result, points)[1:].max() < 1e-3
    assert result.used.sum(axis=0)[:3, 0].tolist() == [0, 2, 5]


@pytest.mark.parametrize("seed", range(5))
def test_wrong_views_are_left_out(pool_cameras, seed):
    points, pixels = observe(pool_cameras, 1, seed)
    pixels[seed, ::2] += [60, -80]
    result = triangulate(pool_cameras, pixels)
    assert not result.used[seed, ::2].any()
    assert result.used[:, 1::2].mean() > 0.99
    assert errors_mm(result, points).max() < 15
    assert 0.8 < np.median(result.residual_px) < 1.5
    assert errors_mm(triangulate(pool_cameras, pixels, method="dlt"), points)[::2].min() > 30


def test_confidence_weighs_the_views(pool_cameras):
    points, pixels = observe(pool_cameras, np.array([0.5, 0.5, 3, 3, 3])[:, None, None, None])
    confidence = np.ones(pixels.shape[:-1])
    confidence[2:] = 0.03
    weighted, plain = (errors_mm(triangulate(pool_cameras, pixels, c), points).mean() for c in (confidence, None))
    assert weighted < 0.75 * plain
