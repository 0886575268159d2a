"""Draws docs/images/cameras.png."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

CAMERAS = {"1": (0.5, -4.5, -1.0), "2": (-3.5, 4.0, -0.5), "3": (4.5, 3.0, -1.5), "4": (5.0, -2.0, -0.6)}

if __name__ == "__main__":
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    above, end = figure.subplots(1, 2)
    for axes, (across, up), title in (
        (above, (0, 1), "From above, in metres"),
        (end, (1, 2), "From the end of the lane"),
    ):
        for name, place in CAMERAS.items():
            spot, target = np.array(place)[[across, up]], np.array([0, 0, -1])[[across, up]]
            axes.annotate(
                name, spot + 0.3 * (target - spot), spot, ha="center", va="center", color="white",
                bbox={"boxstyle": "round", "color": "#0b6fa4"}, arrowprops={"arrowstyle": "->", "color": "#0b6fa4"},
            )  # fmt: skip
        axes.set(title=title, facecolor="#dcecf5", xlim=(-6, 6))
    above.fill([-1.8, 1.8, 1.8, -1.8], [-0.6, -0.6, 0.6, 0.6], fill=False, linestyle="--", label="Control frame")
    above.arrow(-1.2, 0, 2, 0, width=0.15, color="#d9822b", label="Swimmer")
    above.set(ylim=(-5.2, 5.2), aspect="equal")
    above.legend(loc="lower left", fontsize=8)
    end.fill([-0.6, 0.6, 0.6, -0.6], [-1.6, -1.6, -0.4, -0.4], fill=False, linestyle="--")
    end.plot(0, -1, "o", color="#d9822b", markersize=10)
    end.set(ylim=(-2, 0), ylabel="Below the surface")
    figure.savefig(Path(__file__).parents[1] / "docs/images/cameras.png", dpi=90)
