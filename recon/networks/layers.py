"""What the two networks share."""

from typing import Any

import torch
from torch import Tensor, nn


def convolution(inputs: int, outputs: int, kernel: int = 3, dilation: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, padding=dilation * (kernel // 2), dilation=dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def resized(maps: Tensor, like: Tensor) -> Tensor:
    return nn.functional.interpolate(maps, like.shape[-2:], mode="bilinear")


class _SinglePrecision(nn.Conv2d):
    """On a CPU, the gradient of a strided or 5x5 depthwise convolution is ten to thirty times slower in bfloat16."""

    def forward(self, maps: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return super().forward(maps.float()).to(maps.dtype)


class Encoder(nn.Module):
    """One of timm's networks, as a stem and stages that each halve the resolution."""

    def __init__(self, name: str, pretrained: bool) -> None:
        import timm  # It takes seconds to load, and the lifter does without it.

        super().__init__()
        network: Any = timm.create_model(name, pretrained=pretrained)
        for layer in network.modules():
            if type(layer) is nn.Conv2d and layer.groups > 1 and (layer.kernel_size[0] > 3 or layer.stride[0] > 1):
                layer.__class__ = _SinglePrecision
        if name.startswith("mobilenet"):  # Its last block only widens the maps for the classifier.
            layers = [network.conv_stem, network.bn1, *network.blocks[:-1]]
            # The stem and the 5x5 filters are left as pretrained: their gradients would take a third of a CPU's time.
            wide = (layer for layer in network.modules() if getattr(layer, "kernel_size", None) == (5, 5))
            nn.ModuleList([network.conv_stem, network.bn1, *wide]).requires_grad_(False)
        else:  # VGG's last layer is a pooling, and DenseNet's a normalisation.
            layers = list(network.features)[: -1 if name.startswith("vgg") else None]
        stages: dict[int, list[nn.Module]] = {}
        widths, maps = {}, torch.zeros(1, 3, 64, 64)
        with torch.no_grad():
            for layer in layers:
                maps = layer.eval()(maps)
                stages.setdefault(maps.shape[-1], []).append(layer)
                widths[maps.shape[-1]] = maps.shape[1]
        self.stages = nn.ModuleList(nn.Sequential(*layers) for layers in stages.values()).train()
        self.widths = list(widths.values())

    def forward(self, image: Tensor, added: list[Tensor] | None = None) -> list[Tensor]:
        """The maps after each stage. `added` is added to them on the way."""
        maps = []
        for index, stage in enumerate(self.stages):
            image = stage(image) if added is None else stage(image) + added[index]
            maps.append(image)
        return maps


def normalised(images: Tensor) -> Tensor:
    """8-bit (image, height, width, 3) as ImageNet's networks expect them."""
    mean, spread = (images.new_tensor(values, dtype=torch.float32) for values in ([124, 116, 104], [58, 57, 57]))
    return ((images - mean) / spread).permute(0, 3, 1, 2)


def fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16, where the processor computes in it."""
    native = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
