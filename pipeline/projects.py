"""Finds, opens and creates projects."""

import os
import re
import tomllib
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from assets.project import Project
from assets.settings import Settings
from heer_ops.errors import UserError

SETTINGS_FILE = "heer.toml"
_TEMPLATES = Path(__file__).parent


def project_folder(chosen: Path | None = None) -> Path:
    folder = (chosen or Path(os.environ.get("HEER_PROJECT", "."))).resolve()
    # Dagster puts the path into a URL as it is, and DuckDB takes a backslash for a separator.
    if found := re.search(r"[?\\]|%[0-9a-fA-F]{2}", str(folder)):
        raise UserError(f"A project's path cannot hold {found[0]}; choose another folder than {folder}.")
    return folder


def open_project(chosen: Path | None = None) -> Project:
    """The project in `chosen`, or else in `HEER_PROJECT`, or else in the working directory."""
    path = project_folder(chosen) / SETTINGS_FILE
    if not path.is_file():
        raise UserError(
            f"No {SETTINGS_FILE} in {path.parent};"
            " name a project with -C or HEER_PROJECT, or make one with `heer init`."
        )
    try:
        return Project(path.parent, Settings.model_validate(tomllib.loads(path.read_text("utf-8-sig"))))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise UserError(f"{path}: {describe_invalid(error)}.") from None


def describe_invalid(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, problem['loc']))}: "
        + (
            "no such setting"
            if problem["type"] == "extra_forbidden"
            else problem["msg"].removeprefix("Value error, ")
        )
        for problem in error.errors()
    )


def create_project(folder: Path, news: Sequence[str], kg: Sequence[str], first_day: date) -> Project:
    """`news` and `kg` are relative to the working directory, as typed."""
    import jinja2
    import tomlkit

    folder = project_folder(folder)
    if (folder / SETTINGS_FILE).exists():
        raise UserError(f"{folder / SETTINGS_FILE} already exists; edit it, or choose another folder.")
    template = jinja2.Template(
        (_TEMPLATES / "heer.toml.jinja").read_text("utf-8"), keep_trailing_newline=True
    )
    news_paths, kg_paths = (
        tomlkit.item([_seen_from(folder, path) for path in paths]).as_string() for paths in (news, kg)
    )
    folder.mkdir(parents=True, exist_ok=True)
    text = template.render(first_day=first_day, news_paths=news_paths, kg_paths=kg_paths)
    (folder / SETTINGS_FILE).write_text(text, "utf-8")
    project = open_project(folder)
    dagster_home(project)
    return project


def dagster_home(project: Project) -> Path:
    """The folder of the project's Dagster instance, made if it is missing."""
    home = project.root / ".dagster"
    home.mkdir(exist_ok=True)
    # Dagster's own commands read these two files from the working directory.
    defaults = (_TEMPLATES / "dagster.yaml").read_text("utf-8")
    for path in (home / "dagster.yaml", project.root / "dagster.yaml"):
        if not path.exists():
            path.write_text(defaults, "utf-8")
    return home


def _seen_from(folder: Path, pattern: str) -> str:
    path = Path(os.path.abspath(Path(pattern).expanduser()))  # noqa: PTH100 - a symbolic link may be re-pointed
    return str(path.relative_to(folder) if path.is_relative_to(folder) else path)
