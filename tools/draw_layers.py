"""Draw docs/images/layers.png from the layers that pyproject.toml enforces."""

import tomllib
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

ROOT = Path(__file__).parents[1]
ROWS = 12
GAP = 0.012
PACKAGES = {  # each with what it is for, and its colour
    "recon": ("files, commands and pages", "#d6e9fb"),
    "fitting": ("a body from observations", "#dcf1dc"),
    "calibration": ("cameras and points, without torch", "#fde9cf"),
}


def layers_by_package() -> dict[str, list[list[str]]]:
    """Each package's rows of modules, from the top."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    return {
        contract["containers"][0]: [layer.split(" | ") for layer in contract["layers"]]
        for contract in contracts
        if "containers" in contract
    }


def draw_package(axes: Axes, package: str, layers: list[list[str]]) -> None:
    """Draw one package as a stack of rows."""
    purpose, colour = PACKAGES[package]
    for row, modules in enumerate(layers):
        width = 1 / len(modules)
        for column, module in enumerate(modules):
            box = FancyBboxPatch(
                (column * width + GAP, row + 0.1), width - 2 * GAP, 0.8, "square,pad=0", fc=colour, ec="#555", lw=0.6
            )
            axes.add_patch(box)
            axes.text((column + 0.5) * width, row + 0.5, module, ha="center", va="center", fontsize=8.5)
    axes.set(xlim=(0, 1), ylim=(ROWS, 0))
    axes.set_title(f"$\\bf{{{package}}}$\n{purpose}", fontsize=11)
    axes.axis("off")


figure = Figure(figsize=(13, 4.8), layout="constrained")
layers = layers_by_package()
columns = figure.subplots(1, len(PACKAGES))
for axes, package in zip(columns, PACKAGES, strict=True):
    draw_package(axes, package, layers[package])
for axes in columns[:-1]:
    axes.text(1.0, 1.07, "imports →", transform=axes.transAxes, ha="center", color="#555", in_layout=False)
figure.savefig(ROOT / "docs/images/layers.png", dpi=100)
