"""Self-contained pages. Whatever is put into one is escaped."""

import base64
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

_ASSETS = Path(__file__).with_name("assets")


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def write_page(template: str, path: Path, **values: Any) -> None:
    loader = jinja2.FileSystemLoader(_ASSETS)
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    pages.globals["asset"] = lambda name: Markup((_ASSETS / name).read_text(encoding="utf-8"))
    pages.filters["number"] = lambda value, decimals=1: (
        "\N{EN DASH}" if value is None or value != value else f"{value:z.{decimals}f}"
    )
    pages.filters["words"] = lambda name: name.replace("_", " ").capitalize()
    path.write_text(pages.get_template(template).render(values), encoding="utf-8")
