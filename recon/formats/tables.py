"""Tables as people save them: any common separator, decimal commas, any letter case, title rows and blank rows."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from calibration.camera import Array
from recon.errors import InputError

MAX_BYTES = 500_000_000
MISSING = frozenset({"", "nan", "na", "n/a", "#n/a", "null", "none", "-"})

_SEPARATORS = (",", ";", "\t", "|", " ")
_TITLE_ROWS = 50
_UNITS = ("m", "cm", "mm", "in", "ft", "px", "pixel", "pixels", "s", "ms")
_GROUPED = re.compile(r"-?\d{1,3}(?P<group>[., \u00a0\u202f'])\d{3}(?:(?P=group)\d{3})*(?!(?P=group))[.,]\d+")
_HEADING = re.compile(r"(?P<name>.*?)(?:\s*[(\[]\s*(?P<unit>[^)\]]*?)\s*[)\]]|_(?P<suffix>mm|cm|m|px))?")
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB. Split the trial.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 (in Excel, as 'CSV UTF-8').") from error


@dataclass(frozen=True)
class Table:
    """Cells as text, under lower-case headings. The index of `cells` is each row's line in the file."""

    path: Path
    cells: pd.DataFrame
    units: dict[str, str]  # from headings such as "x (mm)"

    def __contains__(self, column: str) -> bool:
        return column in self.cells

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, line {self.cells.index[row]}: {problem}")

    def names(self, column: str) -> tuple[Array, list[str]]:
        """Each row's index into the column's distinct names, and those names."""
        codes, raw = pd.factorize(self.cells[column])
        merged, names = pd.factorize(pd.Series([restore_text(name.strip()) for name in raw], dtype=object))
        if "" in names:
            raise self.error(int((merged[codes] == names.get_loc("")).argmax()), f"{column} is empty. Fill it in.")
        return merged[codes], list(names)

    def numbers(self, column: str) -> Array:
        """The column as floats, with NaN for a missing value."""
        cells = self.cells[column].to_numpy()
        try:
            values = np.where(cells == "", "nan", cells).astype(float)
        except ValueError:
            values = self._unusual_numbers(column)
        if np.isinf(values).any():
            raise self.error(int(np.isinf(values).argmax()), f"{column} is infinite. Correct it, or leave it empty.")
        return values

    def integers(self, column: str) -> Array:
        values = self.numbers(column)
        if (bad := ~((values == values.round()) & (values >= 0) & (values < 2**31))).any():
            found = self.cells[column].iloc[bad.argmax()]
            raise self.error(int(bad.argmax()), f"{column} is {found!r}. It must be a whole number, 0 or more.")
        return values.astype(np.int64)

    def _unusual_numbers(self, column: str) -> Array:
        codes, raw = pd.factorize(self.cells[column])
        texts = [text.strip().lower().replace("\N{MINUS SIGN}", "-") for text in raw]
        has_points = any("." in text for text in texts)
        values = np.full(len(texts), np.nan)
        for index, text in enumerate(texts):
            if has_points and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
                problem = f"the comma in {column} = {text!r} could mark decimals or thousands. Use one decimal mark."
                raise self.error(int((codes == index).argmax()), problem)
            if grouped := _GROUPED.fullmatch(text):  # With a decimal mark as well, a thousands mark is plain.
                text = text.replace(grouped["group"], "")
            try:
                values[index] = (
                    np.nan if text in MISSING else float({"true": "1", "false": "0"}.get(text, text).replace(",", "."))
                )
            except ValueError:
                problem = f"{column} is {raw[index]!r}, which is not a plain number. Correct it, or leave it empty."
                raise self.error(int((codes == index).argmax()), problem) from None
        return values[codes]


def read_table(path: Path, required: Sequence[str], aliases: Mapping[str, str] | None = None) -> Table:
    """The table under the first line that has the `required` headings. `aliases` gives other names for headings."""
    text = read_text(path)
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8 (in Excel, as 'CSV UTF-8').")
    *top, _ = (text + "\n").split("\n", _TITLE_ROWS)
    for line, separator in ((line, separator) for line in range(len(top)) for separator in _SEPARATORS):
        fields = next(csv.reader([top[line][:10_000]], delimiter=separator, skipinitialspace=True), [])
        headings = [_heading(field, aliases or {}) for field in fields]
        names = [name for name, _ in headings]
        if set(required) <= set(names):
            break
    else:
        raise InputError(
            f"{path} has no header with the columns {', '.join(required)}. Add one, or rename its columns."
        )
    if repeated := {name for name in names if name and names.count(name) > 1}:
        raise InputError(f"{path} has more than one column called {', '.join(sorted(repeated))}. Remove or rename one.")
    cells = _cells(path, text, line, separator, len(names))
    cells = cells.set_axis(names, axis=1).loc[:, [bool(name) for name in names]]
    units = {name: unit for name, unit in headings if unit}
    first = {name: cell.strip(" ()[]").lower() for row in cells[:1].to_dict("records") for name, cell in row.items()}
    if first.get("x") in _UNITS:  # a row of units under the headings
        cells, units = cells[1:], units | {name: unit for name, unit in first.items() if unit in _UNITS}
    return Table(path, cells, units)


def _heading(field: str, aliases: Mapping[str, str]) -> tuple[str, str | None]:
    match = _HEADING.fullmatch(field.strip().lower())
    assert match is not None
    name = match["name"].lstrip("# ").replace(" ", "_")
    return aliases.get(name, name), match["unit"] or match["suffix"]


def _cells(path: Path, text: str, header_line: int, separator: str, width: int) -> pd.DataFrame:
    advice = "A decimal comma needs another separator, such as a semicolon."
    body = io.StringIO(
        separator.join("x" * (width + 1)) + "\n" + "".join(text.split("\n", header_line + 1)[header_line + 1 :])
    )
    try:
        cells = pd.read_csv(
            body,
            sep=separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        ).iloc[1:]
    except pd.errors.ParserError as error:
        found = re.search(r"in line (\d+)", str(error))
        if found is None:
            raise InputError(f"{path} has a quotation mark that is never closed. Close or remove it.") from error
        raise InputError(f"{path}, line {int(found[1]) + header_line}: more cells than headings. {advice}") from error
    cells.index += header_line + 1
    values = cells.to_numpy()
    filled = values != ""
    if filled[:, -1].any():
        raise InputError(f"{path}, line {cells.index[filled[:, -1].argmax()]}: more cells than headings. {advice}")
    keep = filled.any(axis=1)
    lone = np.flatnonzero(filled[:, 0] & ~filled[:, 1:].any(axis=1))
    keep[lone] = [not cell.lstrip().startswith("#") and bool(cell.strip()) for cell in values[lone, 0]]
    return cells.iloc[keep, :-1]


def protect_text(text: str) -> str:
    """A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text."""
    return f"'{text}" if text.startswith(_FORMULA) else text


def restore_text(text: str) -> str:
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA) else text


def write_table(path: Path, columns: Mapping[str, Array | Sequence[object]], *, decimals: int = 6) -> None:
    """A CSV file in which missing values are empty."""
    table = pd.DataFrame(dict(columns)).rename(columns=protect_text)
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].map({text: protect_text(text) for text in table[name].unique()})
    table.round(decimals).to_csv(path, index=False, lineterminator="\n")
