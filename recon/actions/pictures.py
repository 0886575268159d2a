"""The timeline of events, and the scores against each threshold."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from recon.formats.boris import Event


def timeline(
    rows: Sequence[tuple[str, str]], found: Sequence[Event], coded: Sequence[Event], span_s: tuple[float, float]
) -> Figure:
    """A row for each subject and action."""
    figure = Figure(figsize=(11, 1.1 + 0.36 * len(rows)), layout="constrained")
    axes = figure.subplots()
    layers = [("Found", found, -0.35, "C0"), ("Coded", coded, 0, "C1")][: 1 + bool(coded)]
    for label, events, top, colour in layers:
        for index, row in enumerate(rows):
            own = [
                (e.start_s, max(e.stop_s - e.start_s, 0.002 * (span_s[1] - span_s[0])))
                for e in events
                if (e.subject, e.behaviour) == row
            ]
            axes.broken_barh(own, (index + top, 0.7 / len(layers)), color=colour, label=None if index else label)
    axes.set_yticks(range(len(rows)), [": ".join(row)[:60] for row in rows], parse_math=False)
    axes.set(xlabel="Seconds", xlim=span_s, ylim=(len(rows) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def sweep_plot(table: pd.DataFrame) -> Figure:
    groups = list(table.groupby(["action", "condition"], sort=False))[:24]
    columns = min(len(groups), 3)
    rows = -(-len(groups) // columns)
    figure = Figure(figsize=(max(3.8 * columns, 6), 2.8 * rows + 0.4), layout="constrained")
    for number, ((action, condition), part) in enumerate(groups, 1):
        axes = figure.add_subplot(rows, columns, number)
        for score in ("precision", "recall", "f1", "accuracy"):
            axes.plot(part.threshold, part[score], label=score.capitalize(), linewidth=2.5 if score == "f1" else 1)
        axes.axvline(part.threshold[part.in_use == 1].iloc[0], color="grey", linestyle=":", label="In use")
        axes.set_title(action[:40], parse_math=False)
        axes.set(xlabel=condition, ylim=(0, 1.02))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=5)
    return figure
