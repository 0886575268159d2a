"""Kinovea's text export: a block of time, x and y for each trajectory. Its CSV export is a wide table."""

import re

import numpy as np
import pandas as pd

from recon.errors import InputError
from recon.formats.declared import Declared
from recon.formats.keypoints.detections import Detections
from recon.formats.points import coordinates, require_size
from recon.formats.tables import Sheet, Table
from recon.formats.wide import frames_at

_TIMECODE = re.compile(r"(?:(\d+):)?(\d+):(\d+)[:.,](\d+)")


def read_kinovea(sheet: Sheet, declared: Declared) -> Detections:
    blocks: dict[str, dict[int, list[str]]] = {}
    name, last, timecodes = None, np.inf, False
    for line, text in enumerate(sheet.text.split("\n"), 1):
        cells = text.replace(";", " ").split()
        if text.lstrip().startswith("#"):
            name = None if re.search(r"kinovea|^\W*t\W+x\W+y\W*$", text, re.IGNORECASE) else text.strip("# \t;") or None
        elif cells and (blocks or cells[0][0].isdecimal()):
            if code := _TIMECODE.fullmatch(cells[0]):
                hours, minutes, seconds, fraction = code.groups("0")
                cells[0], timecodes = f"{3600 * int(hours) + 60 * int(minutes) + int(seconds)}.{fraction}", True
            if len(cells) != 3 or not re.fullmatch(r"\d+([.,]\d+)?", cells[0]):
                raise InputError(f"{sheet.path}, line {line}: not a time, x and y. Export it again.")
            if (time := float(cells[0].replace(",", "."))) < last or name:
                if name in blocks:
                    raise InputError(f"{sheet.path}, line {line}: a second trajectory is called {name}. Rename one.")
                rows = blocks[name or f"trajectory_{len(blocks) + 1}"] = {}
            rows[line], name, last = cells, None, time
    if not blocks:
        raise InputError(f"{sheet.path} has no trajectory. Export it again.")
    tables = [
        Table(sheet.path, pd.DataFrame(list(rows.values()), list(rows), ["time", "x", "y"], dtype=object), {})
        for rows in blocks.values()
    ]
    numbers = [frames_at(table, table.numbers("time"), "s" if timecodes else None, declared) for table in tables]
    frames = np.unique(np.concatenate(numbers))
    require_size(sheet.path, len(frames), len(tables))
    pixels = np.full((len(frames), len(tables), 2), np.nan)
    for index, (table, own) in enumerate(zip(tables, numbers, strict=True)):
        pixels[np.searchsorted(frames, own), index] = coordinates(table, "xy")[0]
    return Detections.of(sheet.path, frames, list(blocks), pixels, np.ones(pixels.shape[:2]), None)
