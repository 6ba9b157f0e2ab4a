"""The settings of a build. This module stays light, since `--help` imports it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from ontogen.errors import InputError

Language = Literal["en", "de"]
Side = Literal["design", "customer"]
Method = Literal["default", "paper"]
Clustering = Literal["kmeans", "single", "average", "complete"]

LANGUAGE_NAMES: dict[str, str] = {"en": "English", "de": "German"}
DEFAULT_BASE_IRI = "https://w3id.org/ontogen/data/"


def _check_choice(name: str, value: str | None, choices: object) -> None:
    if value is not None and value not in get_args(choices):
        raise InputError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}.")


def _check_pattern(pattern: str) -> None:
    try:
        problem = "it matches an empty text" if re.fullmatch(pattern, "") else ""
    except re.error as error:
        problem = str(error)
    if problem:
        raise InputError(
            f"--id-pattern takes a regular expression such as 'REQ-\\d+'. In {pattern}, {problem}."
        )


@dataclass(frozen=True)
class ReadOptions:
    language: Language | None = None
    id_column: str | None = None
    text_column: str | None = None
    sheet: str | None = None
    where: tuple[str, ...] = ()
    id_pattern: str | None = None

    def __post_init__(self) -> None:
        _check_choice("lang", self.language, Language)
        if self.id_pattern is not None:
            _check_pattern(self.id_pattern)


@dataclass(frozen=True)
class BuildOptions:
    reading: ReadOptions = ReadOptions()
    customer: tuple[Path, ...] = ()
    glossary: Path | None = None
    method: Method = "default"
    clustering: Clustering = "kmeans"
    thesauri: tuple[str, ...] = ()
    quality_model: Path | None = None
    edits: Path | None = None
    with_notes: bool = False
    store: Path | None = None
    base_iri: str = DEFAULT_BASE_IRI
    force: bool = False
    cache: bool = True
    jobs: int | None = None

    def __post_init__(self) -> None:
        _check_choice("method", self.method, Method)
        _check_choice("clustering", self.clustering, Clustering)
        if self.clustering != "kmeans" and self.method != "paper":
            raise InputError("--clustering goes with --method paper.")


@dataclass(frozen=True)
class ServeOptions:
    """`time_limit` is in seconds and `memory_limit` in megabytes, for each query."""

    host: str = "127.0.0.1"
    port: int = 7878
    token: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    time_limit: float = 30
    memory_limit: int = 2000
    edits: Path | None = None
