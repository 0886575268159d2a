"""The fitted outline, drawn over a camera's video or mask."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
import torch

from calibration.camera import Array, Camera
from fitting.render.silhouette import render_silhouettes
from recon.results.result import Result
from recon.trial.loading import Trial

OUTLINE_BGR, JOINT_BGR, DETECTED_BGR = (0, 150, 255), (255, 200, 0), (200, 80, 255)
_SUBPIXEL = 4


def backgrounds(trial: Trial, camera: Camera, frames: Sequence[int]) -> Iterator[Array]:
    """For each of the ascending `frames`, the video's picture, or else the mask, or else a blank."""
    video, masks = trial.videos.get(camera.name), trial.masks.get(camera.name)
    for frame in frames:
        if video and (picture := video.image(frame)) is not None:
            yield cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
            continue
        mask = masks.mask(frame) if masks else None
        mask = np.zeros(camera.size[::-1], np.uint8) if mask is None else mask
        yield cv2.cvtColor(cv2.convertScaleAbs(mask, alpha=0.45, beta=30), cv2.COLOR_GRAY2BGR)


def close_up(camera: Camera, vertices: Array, size: tuple[int, int]) -> Camera:
    """The same camera, cropped and scaled so that the mesh fills an image of `size`."""
    pixels = camera.project(vertices).clip(0, np.array(camera.size) - 1)
    low, high = pixels.min(axis=0), pixels.max(axis=0)
    zoom = float((np.array(size) / np.maximum(1.12 * (high - low), 40)).min())
    shift = np.array(size) / 2 - zoom * (low + high) / 2
    return replace(
        camera, size=size, matrix=np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]], [0, 0, 1]]) @ camera.matrix
    )


def draw_fit(picture: Array, camera: Camera, view: Camera, vertices: Array, faces: Array, joints: Array) -> Array:
    """`camera`'s picture as `view` (a crop of it) shows it, with the body's outline and joints."""
    crop = (view.matrix @ np.linalg.inv(camera.matrix))[:2]
    image = cv2.warpAffine(picture, crop, view.size, flags=cv2.INTER_LINEAR)
    faces = faces[(view.depth(vertices)[faces] > 0.05).all(axis=1)]
    if len(faces):
        used, faces = np.unique(faces, return_inverse=True)
        coverage = render_silhouettes(torch.tensor(vertices[used]), faces.reshape(-1, 3), view, scanlines=3).numpy()
        edge = cv2.morphologyEx(coverage.astype(np.float32), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        image = cv2.blendLinear(image, np.full_like(image, OUTLINE_BGR), 1 - edge, edge)
    draw_points(image, view.project(joints[view.depth(joints) > 0]), JOINT_BGR)
    return image


def draw_points(image: Array, pixels: Array, colour: tuple[int, int, int], radius: float = 2.5) -> None:
    for x, y in (pixels[np.abs(pixels).max(axis=1) < 1e5] * 2**_SUBPIXEL).astype(int).tolist():
        cv2.circle(image, (x, y), int(radius * 2**_SUBPIXEL), colour, -1, cv2.LINE_AA, _SUBPIXEL)


def sample_frames(result: Result, count: int) -> Array:
    """Indices of up to `count` frames with a result, evenly spread."""
    known = np.flatnonzero(result.known)
    return np.unique(known[((np.arange(count) + 0.5) / count * len(known)).astype(int)])


def close_ups(trial: Trial, result: Result, camera: Camera, indices: Array, width: int = 480) -> list[Array]:
    """The fit over one camera's picture in the frames at `indices`."""
    meshes, faces = result.motion.vertices(indices), result.motion.body.faces
    extent = np.median(np.ptp(camera.project(meshes), axis=1), axis=0)
    size = (width, int(width * np.clip(extent[1] / extent[0], 0.4, 1.0)))
    pictures = backgrounds(trial, camera, result.frames[indices].tolist())
    images, detected = [], trial.observations.keypoints[:, result.cameras.index(camera)]
    for picture, mesh, index in zip(pictures, meshes, indices, strict=True):
        view = close_up(camera, mesh, size)
        images.append(draw_fit(picture, camera, view, mesh, faces, result.joints[index]))
        draw_points(images[-1], view.pixels(camera.rays(detected[index])), DETECTED_BGR, radius=1.8)
    return images
