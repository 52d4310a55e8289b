"""Puts the page together: its markup, style, scripts, chart library and data, all in one file."""

from importlib.resources import files
from pathlib import Path

import jinja2

from heer_ops.export.text import to_json
from heer_ops.storage.statements import Row

_FOLDER = Path(__file__).parent / "static"
_SCRIPTS = ("base", "decisions", "neighbourhood", "details", "table", "trends", "checks", "start")


def render_page(contents: Row) -> str:
    template = jinja2.Template((_FOLDER / "report.html.jinja").read_text("utf-8"), autoescape=True)
    return template.render(
        contents,
        style=(_FOLDER / "report.css").read_text("utf-8"),
        script="\n".join((_FOLDER / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
        plotly=files("plotly").joinpath("package_data/plotly.min.js").read_text("utf-8"),
        # Without a `<`, no text of the news can end its script element.
        data=to_json(contents).replace("<", r"\u003c"),
    )
