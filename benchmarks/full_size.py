"""The published networks: their sizes, and that each can learn four images."""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from reference import print_header, print_row

import recon
from recon.learning.datasets import read_dataset
from recon.learning.scores import dice
from recon.networks.crops import cut, moved
from recon.networks.fishnet import FISHnet, silhouette_loss
from recon.networks.inputs import joint_crop, joint_input, joints_box, to_unit, whole_image
from recon.networks.layers import fast_precision
from recon.networks.poseidon import joint_loss
from recon.networks.presets import DESIGNS, build


def pair(network, example):
    design = network.design
    if isinstance(network, FISHnet):
        crop = whole_image(example.mask.shape[::-1], design.side, square=True)
        return cut(example.image, *crop), (cut(example.mask, *crop) > 127).astype("f4")
    crop = joint_crop(design, joints_box(example.joints))
    return joint_input(design, crop, example.image, None), to_unit(moved(example.joints, crop), design.size).astype(
        "f4"
    )


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--shrink", type=int, default=8, help="divides the inputs' sides; 1 needs a GPU")
    arguments.add_argument("--steps", type=int, default=150)
    options = arguments.parse_args()
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    print_header("network", "million parameters", "input", "first loss", "last loss", "Dice, or error in % of the crop")
    with TemporaryDirectory() as scratch:
        recon.write_stills(scratch, 20, seed=7)
        items = [item for item in read_dataset([Path(scratch)]) if item.has_joints][:4]
        for kind, criterion in (("fishnet", silhouette_loss), ("poseidon", joint_loss)):
            design = DESIGNS[kind, "full"]
            millions = sum(each.numel() for each in build(design).parameters()) / 1e6
            side = 1024 // options.shrink
            design = replace(design, **({"side": side} if kind == "fishnet" else {"size": (side, side // 2)}))
            torch.manual_seed(0)
            network, losses = build(design, pretrained=True).to(device), []
            pairs = [pair(network, item.load()) for item in items]
            inputs, targets = (torch.from_numpy(np.stack(part)).to(device) for part in zip(*pairs, strict=True))
            optimiser = torch.optim.RMSprop(network.parameters(), 1e-3, alpha=0.9)
            cooling = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, options.steps)
            for _ in range(options.steps):
                with fast_precision(device):
                    found = network(inputs)
                optimiser.zero_grad()
                (loss := criterion(found, targets)).backward()
                optimiser.step()
                cooling.step()
                losses.append(loss.item())
            shape = "x".join(map(str, inputs.shape[2:0:-1]))
            with torch.no_grad():
                found = network.eval()(inputs)
            if kind == "fishnet":
                error = dice((found > 0).cpu().numpy(), (targets > 0).cpu().numpy())
            else:
                error = 50 * (found[:, -1] - targets).norm(dim=-1).mean().item()
            print_row(kind, millions, shape, losses[0], losses[-1], float(error))
