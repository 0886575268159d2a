"""FISHnet (Ascenso): a U-Net whose skips are gated by deeper maps, and whose decoder looks at several ranges."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from recon.networks.layers import Encoder, convolution, normalised, resized

_DILATIONS = (4, 8, 16, 32)
_CONTOUR_WEIGHT = 3.0


@dataclass(frozen=True)
class FishnetDesign:
    encoder: str
    widths: tuple[int, ...]  # of the decoder, from the finest level
    bottleneck: int  # the most channels inside a SEB or a SRE
    side: int | None  # of the square that a whole image is padded to; None works on crops, at their own size
    thin: bool = False  # one convolution per decoder level, narrowed skips, and no SEB or SRE at the finest level
    seb: bool = True
    sre: bool = True


class SemanticEmbedding(nn.Module):
    """The modified SEB: every deeper map multiplies a skip."""

    def __init__(self, width: int, deeper: list[int], inner: int) -> None:
        super().__init__()
        self.branches = nn.ModuleList(
            nn.Sequential(
                convolution(each, inner, 1), convolution(inner, inner), convolution(inner, inner),
                nn.Conv2d(inner, width, 1),
            )
            for each in deeper
        )  # fmt: skip

    def forward(self, skip: Tensor, deeper: list[Tensor]) -> Tensor:
        for branch, maps in zip(self.branches, deeper, strict=True):
            skip = skip * resized(2 * branch(maps).sigmoid(), skip)  # Bounded, since up to four multiply.
        return skip


class ResolutionEnhancer(nn.Module):
    """The SRE: parallel dilated convolutions in a bottleneck."""

    def __init__(self, width: int, inner: int, dilations: tuple[int, ...]) -> None:
        super().__init__()
        self.reduce = convolution(width, inner, 1)
        self.ranges = nn.ModuleList(convolution(inner, inner, dilation=dilation) for dilation in dilations)
        self.restore = convolution(inner * len(dilations), width, 1)

    def forward(self, maps: Tensor) -> Tensor:
        reduced = self.reduce(maps)
        return maps + self.restore(torch.cat([each(reduced) for each in self.ranges], 1))


class _Level(nn.Module):
    def __init__(self, design: FishnetDesign, level: int, encoded: list[int]) -> None:
        super().__init__()
        width, below = design.widths[level], (*design.widths, encoded[-1])[level + 1]
        skip, inner = width if design.thin else encoded[level], min(design.bottleneck, max(width // 2, 16))
        plain = design.thin and level == 0
        self.narrow = nn.Conv2d(encoded[level], skip, 1) if design.thin else nn.Identity()
        self.lift = convolution(below, width, 1 if design.thin else 3)
        self.seb = SemanticEmbedding(skip, encoded[level + 1 :], inner) if design.seb and not plain else None
        dilations = _DILATIONS[: len(_DILATIONS) - level]
        self.sre = ResolutionEnhancer(width, inner, dilations) if design.sre and not plain else nn.Identity()
        more = [] if design.thin else [convolution(width, width)]
        self.merge = nn.Sequential(convolution(width + skip, width), *more)

    def forward(self, below: Tensor, skip: Tensor, deeper: list[Tensor]) -> Tensor:
        skip = self.narrow(skip)
        skip = self.seb(skip, deeper) if self.seb else skip
        return self.merge(torch.cat([self.sre(resized(self.lift(below), skip)), skip], 1))


class FISHnet(nn.Module):
    def __init__(self, design: FishnetDesign, *, pretrained: bool = False) -> None:
        super().__init__()
        self.design, self.encoder = design, Encoder(design.encoder, pretrained)
        self.levels = nn.ModuleList(_Level(design, level, self.encoder.widths) for level in range(len(design.widths)))
        self.head = nn.Conv2d(design.widths[0], 1, 1)

    def forward(self, images: Tensor) -> Tensor:
        """Logits (image, height, width) of 8-bit RGB (image, height, width, 3), whose sides are multiples of 32."""
        inputs = normalised(images)
        encoded = self.encoder(inputs)
        maps = encoded[-1]
        for level in reversed(range(len(self.levels))):
            maps = self.levels[level](maps, encoded[level], encoded[level + 1 :])
        return resized(self.head(maps).float(), inputs)[:, 0]


def silhouette_loss(logits: Tensor, masks: Tensor) -> Tensor:
    """Cross-entropy plus one minus a Dice coefficient in which the contour's pixels weigh three times."""
    body = (masks[:, None] > 0.5).float()
    around = nn.functional.avg_pool2d(body, 3, 1, 1, count_include_pad=False)[:, 0]
    weights, found = 1 + (_CONTOUR_WEIGHT - 1) * ((around > 0) & (around < 1)), logits.sigmoid()
    dice = (2 * (weights * found * masks).sum() + 1) / ((weights * (found + masks)).sum() + 1)
    return nn.functional.binary_cross_entropy_with_logits(logits, masks) + 1 - dice
