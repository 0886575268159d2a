"""TOML files, checked against a schema, with every mismatch listed at once."""

import difflib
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
                problems.append(f"{key} = {content[key]!r}: {problem['msg'].lower()}.")
        raise InputError("\n".join(f"{where}: {problem}" for problem in dict.fromkeys(problems))) from error
