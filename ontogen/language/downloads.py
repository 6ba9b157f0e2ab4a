"""Fetching pinned files into the model folder, once, and safely beside other processes."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from ontogen.errors import ModelError
from ontogen.inventory import is_whole, take_inventory
from ontogen.progress import progress

MODELS_VARIABLE = "ONTOGEN_MODELS"
_INVENTORY = "ontogen-inventory.json"
_HUB = "https://huggingface.co"


@dataclass(frozen=True)
class Download:
    """`location` is a URL or, with a `channel`, a file's path in that conda channel."""

    location: str
    sha256: str
    channel: str | None = None

    @property
    def url(self) -> str:
        if self.location.startswith(f"{_HUB}/"):
            mirror = os.environ.get("HF_ENDPOINT") or _HUB
            return mirror.rstrip("/") + self.location.removeprefix(_HUB)
        if self.channel is None:
            return self.location
        from rattler import Channel

        return f"{Channel(self.channel).base_url}{self.location}"


@dataclass(frozen=True)
class Model:
    """`prepare` turns the downloaded files, in their order, into the folder that is kept."""

    name: str
    downloads: Sequence[Download]
    prepare: Callable[[Sequence[Path], Path], None]


def models_folder() -> Path:
    named = os.environ.get(MODELS_VARIABLE)
    return Path(named).expanduser() if named else platformdirs.user_cache_path("ontogen", False)


def model_folder(model: Model) -> Path:
    """Return the model's folder, fetching it first if it is not there."""
    folder = models_folder() / model.name
    if not os.path.isdir(folder):  # noqa: PTH112, it never raises
        _install(model, folder, folder.is_dir)
    if not _is_whole(folder, thoroughly=False):
        raise _damaged(folder)
    return folder


def identity(model: Model) -> str:
    """Tells this copy of the model from any other."""
    inventory = model_folder(model) / _INVENTORY
    return model.name + (inventory.read_text("utf-8") if inventory.exists() else "")


@contextmanager
def loading(model: Model) -> Iterator[Path]:
    """Yield the model's folder. Each library fails in its own way on a damaged file."""
    folder = model_folder(model)
    try:
        yield folder
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        raise _damaged(folder) from error


def provide(model: Model, load: Callable[[], object]) -> None:
    """Fetch a model that is missing or damaged.

    `load` tries out one that version 1 fetched, which has no inventory.
    """
    folder = models_folder() / model.name

    def is_sound() -> bool:
        if not _is_whole(folder, thoroughly=True):
            return False
        try:
            if not (folder / _INVENTORY).exists():
                load()
        except ModelError:
            return False
        return True

    if not is_sound():
        _install(model, folder, is_sound)


def _is_whole(folder: Path, thoroughly: bool) -> bool:
    try:
        if not (folder / _INVENTORY).exists():
            return any(folder.iterdir())
        return is_whole(folder, json.loads((folder / _INVENTORY).read_bytes()), thoroughly)
    except (OSError, ValueError):
        return False


def _damaged(folder: Path) -> ModelError:
    return ModelError(
        f"The model in {folder} is damaged. `ontogen setup` fetches it again; on a closed "
        "network, copy it again."
    )


def _install(model: Model, folder: Path, is_there: Callable[[], bool]) -> None:
    from filelock import FileLock

    work = folder.with_name(f".{model.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{model.name}.lock")):
            if is_there():
                return
            try:
                _prepare(model, work)
                if folder.exists():
                    folder.rename(work / "damaged")
                (work / "model").rename(folder)
            finally:
                shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        raise ModelError(
            f"Cannot store the model {model.name} in {folder.parent}: {error.strerror}. "
            f"Set {MODELS_VARIABLE} to a folder that you can write to."
        ) from error


def _prepare(model: Model, work: Path) -> None:
    shutil.rmtree(work, ignore_errors=True)
    (work / "model").mkdir(parents=True)
    files = [work / str(number) for number in range(len(model.downloads))]
    for download, file in zip(model.downloads, files, strict=True):
        _fetch(model.name, download, file)
    model.prepare(files, work / "model")
    (work / "model" / _INVENTORY).write_text(json.dumps(take_inventory(work / "model")), "utf-8")


def _fetch(name: str, download: Download, path: Path) -> None:
    from requests import RequestException
    from urllib3.exceptions import HTTPError

    from ontogen.language.fetching import response_from

    url, digest = download.url, hashlib.sha256()
    advice = (
        "Check your connection and HTTPS_PROXY, then run `ontogen setup`. On a closed network, "
        f"run it on another machine, copy its model folder and name the copy in {MODELS_VARIABLE}."
    )
    try:
        with response_from(url) as response:
            size = int(response.headers.get("content-length", 0)) or None
            with path.open("wb") as file, progress(f"Fetching {name}", size) as advance:
                for block in response.iter_content(1 << 20):
                    file.write(block)
                    digest.update(block)
                    advance(len(block))
    except (RequestException, HTTPError, ValueError) as error:
        cause = _first_cause(error)
        raise ModelError(
            _without_login(f"Cannot fetch {name} from {url}: {cause}. {advice}")
        ) from None
    if digest.hexdigest() != download.sha256:
        raise ModelError(_without_login(f"{url} does not have the expected SHA-256 hash. {advice}"))


def _first_cause(error: BaseException) -> str:
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return str(error).partition("\n")[0] or type(error).__name__


def _without_login(message: str) -> str:
    return re.sub(r"://\S*@", "://", message)
