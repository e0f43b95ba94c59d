"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from redolent.errors import InputError

DEFAULT_STORE = Path("kg")

Store = Annotated[Path, Option(metavar="DIR", envvar="REDOLENT_STORE", help="The store's folder.")]
Metadata = Annotated[
    Path | None, Option(metavar="TABLE", readable=False, help="A table with a row for each file.")
]
Data = Annotated[
    Path | None, Option(metavar="DIR", help="The folder of public data; by default REDOLENT_DATA.")
]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="Change a setting, such as query_seconds=120."),
]


def pairs(given: list[str] | None, option: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given or []:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"{option} takes name=value, not '{pair}'")
        if found.setdefault(name, value) != value:
            raise InputError(f"{option} {name} is given twice")
    return found


def choice(value: str, known: tuple[str, ...]) -> str:
    if value not in known:
        raise InputError(f"unknown format '{value}'; the formats are {', '.join(known)}")
    return value
