"""Two public models that need no training: DETR finds people, and SAM 2.1 cuts out what is in a box."""

from functools import cached_property
from importlib.util import find_spec
from typing import Any

import cv2
import numpy as np
import torch

from calibration.camera import Array
from recon.errors import InputError
from recon.networks.crops import crop_to_box, cut, moved
from recon.networks.inference import Logits
from recon.networks.layers import fast_precision, normalised

FINDER, CUTTER = "facebook/detr-resnet-50", "facebook/sam2.1-hiera-tiny"
_PERSON, _ANIMALS = 1, slice(16, 26)  # among COCO's classes
_FINDER_PIXELS, _CUTTER_SIZE = 600 * 800, (1024, 1024)


def is_installed() -> bool:
    return find_spec("transformers") is not None


class Pretrained:
    """Each model is downloaded from huggingface.co when it is first used."""

    def __init__(self, device: torch.device) -> None:
        if not is_installed():
            raise InputError('The pretrained models are not installed. Add the extra: pip install ".[pretrained]".')
        self.device = device

    def _load(self, kind: str, name: str) -> Any:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            return getattr(transformers, kind).from_pretrained(name, use_safetensors=True).to(self.device).eval()
        except OSError as error:
            raise InputError(f"{name} could not be downloaded. Connect once, or use --route shipped.") from error

    @cached_property
    def _finder(self) -> Any:
        return self._load("DetrForObjectDetection", FINDER)

    @cached_property
    def _cutter(self) -> Any:
        return self._load("Sam2Model", CUTTER)

    @torch.inference_mode()
    def people(self, image: Array) -> tuple[Array, Array]:
        """DETR's boxes (query, 4) and scores. A dark swimmer is often taken for an animal, which counts for half."""
        size = np.array(image.shape[1::-1])
        zoom = np.sqrt(_FINDER_PIXELS / size.prod())
        small = cv2.resize(
            image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
        )
        with fast_precision(self.device):
            found = self._finder(pixel_values=normalised(torch.from_numpy(small[None]).to(self.device)))
        odds, boxes = found.logits[0].float().softmax(-1).cpu().numpy(), found.pred_boxes[0].float().cpu().numpy()
        corners = np.hstack([boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, :2] + boxes[:, 2:] / 2]).clip(0, 1)
        return corners * np.tile(size, 2) - 0.5, odds[:, _PERSON] + odds[:, _ANIMALS].sum(axis=1) / 2

    @torch.inference_mode()
    def cut_out(self, image: Array, box: Array) -> tuple[Logits, float]:
        """The thing that fills `box`, and the overlap with the truth that SAM expects."""
        margin = 0.2 * (box[2:] - box[:2]).max()
        crop = crop_to_box(box + margin * np.array([-1, -1, 1, 1]), _CUTTER_SIZE, stretch=1.5)
        pixels = normalised(torch.from_numpy(cut(image, crop, _CUTTER_SIZE)[None]).to(self.device))
        prompt = torch.tensor(moved(box.reshape(2, 2), crop).reshape(1, 1, 4), dtype=torch.float32, device=self.device)
        with fast_precision(self.device):
            found = self._cutter(pixel_values=pixels, input_boxes=prompt, multimask_output=False)
        logits = cv2.resize(found.pred_masks[0, 0, 0].float().cpu().numpy(), _CUTTER_SIZE)
        return Logits(logits, crop), float(found.iou_scores.max())
