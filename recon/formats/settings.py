"""TOML files, checked against a schema with every mismatch listed at once, and JSON files."""

import difflib
import json
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from recon.errors import InputError
from recon.formats.tables import read_text

Schema = TypeVar("Schema", bound=BaseModel)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f'{path} is not valid TOML: {error}. Write lines such as fps = 59.94 or up = "z".') from error


def write_json(path: Path, content: dict[str, Any]) -> None:
    """Numbers keep seven digits, and one that is not defined is null."""
    rounded = json.loads(
        json.dumps(content), parse_float=lambda text: float(f"{float(text):.7g}"), parse_constant=lambda _: None
    )
    path.write_text(json.dumps(rounded, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def validated(schema: type[Schema], content: dict[str, Any], where: str | Path) -> Schema:
    try:
        return schema.model_validate(content)
    except ValidationError as error:
        known, problems = list(schema.model_fields), []
        for problem in error.errors():
            key = str(problem["loc"][0])
            if problem["type"] == "extra_forbidden":
                close = difflib.get_close_matches(key.lower(), known, n=1)
                remedy = f"Did you mean {close[0]!r}?" if close else f"The keys are {', '.join(known)}."
                problems.append(f"unknown key {key!r}. {remedy}")
            elif key not in content:
                problems.append(f"{key} is missing. Add it.")
            else:
                unit = (
                    f" It is in {schema.model_fields[key].description}." if schema.model_fields[key].description else ""
                )
                problems.append(f"{key} = {content[key]!r}: {problem['msg'].lower()}.{unit}")
        raise InputError("\n".join(f"{where}: {problem}" for problem in dict.fromkeys(problems))) from error
