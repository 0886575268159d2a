"""Each camera's footage with the fit drawn over it."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from fitting.progress import Progress
from recon.report.overlays import backgrounds, draw_fit
from recon.results.result import Result
from recon.trial.loading import Trial

_LONGER_SIDE = 1280


def write_overlay_videos(trial: Trial, result: Result, folder: Path, progress: Progress) -> None:
    for number, camera in enumerate(result.cameras):
        zoom = min(_LONGER_SIDE / max(camera.size), 1)
        size = 2 * int(zoom * camera.size[0] / 2), 2 * int(zoom * camera.size[1] / 2)
        view = replace(camera, size=size, matrix=np.diag([zoom, zoom, 1]) @ camera.matrix)
        name = re.sub(r"[^\w.-]", "_", camera.name)
        with av.open(str((folder / f"overlay-{name}.mp4").absolute()), "w") as container:
            stream = container.add_stream("libx264", rate=Fraction(result.fps).limit_denominator(1001))
            stream.width, stream.height, stream.pix_fmt = *size, "yuv420p"
            stream.options = {"crf": "21", "preset": "veryfast"}
            for index, picture in enumerate(backgrounds(trial, camera, result.frames.tolist())):
                if result.known[index]:
                    mesh = result.motion.vertices([index])[0]
                    image = draw_fit(picture, camera, view, mesh, result.motion.body.faces, result.joints[index])
                else:
                    image = cv2.resize(picture, size)
                container.mux(stream.encode(av.VideoFrame.from_ndarray(image, format="bgr24")))
                progress(
                    "Drawing the videos",
                    number * len(result.frames) + index + 1,
                    len(result.cameras) * len(result.frames),
                )
            container.mux(stream.encode())
