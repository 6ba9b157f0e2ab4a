"""Fetching pinned files into the model folder, once, and safely beside other processes."""

import hashlib
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from ontogen.errors import ModelError
from ontogen.progress import progress

MODELS_VARIABLE = "ONTOGEN_MODELS"


@dataclass(frozen=True)
class Download:
    """`location` is a URL or, with a `channel`, a file's path in that conda channel."""

    location: str
    sha256: str
    channel: str | None = None

    @property
    def url(self) -> str:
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
    """Return the model's folder, fetching it first if need be. A folder that exists is whole."""
    folder = models_folder() / model.name
    if not folder.is_dir():
        try:
            _install(model, folder)
        except OSError as error:
            raise ModelError(
                f"Cannot store the model {model.name} in {folder.parent}: {error.strerror}. "
                f"Set {MODELS_VARIABLE} to a folder that you can write to."
            ) from error
    return folder


def _install(model: Model, folder: Path) -> None:
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{model.name}.lock")):
        if folder.is_dir():
            return
        work = folder.with_name(f".{model.name}.partial")
        shutil.rmtree(work, ignore_errors=True)
        (work / "model").mkdir(parents=True)
        try:
            files = [work / str(number) for number in range(len(model.downloads))]
            for download, file in zip(model.downloads, files, strict=True):
                _fetch(model.name, download, file)
            model.prepare(files, work / "model")
            (work / "model").rename(folder)
        finally:
            shutil.rmtree(work, ignore_errors=True)


def _fetch(name: str, download: Download, path: Path) -> None:
    import ssl

    import httpx
    import truststore

    url, digest = download.url, hashlib.sha256()
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    advice = (
        "Check your connection and HTTPS_PROXY, then run `ontogen setup`. On a closed network, "
        f"run it on another machine, copy its model folder and name the copy in {MODELS_VARIABLE}."
    )
    try:
        with httpx.stream(
            "GET", url, verify=certificates, follow_redirects=True, timeout=300
        ) as response:
            response.raise_for_status()
            size = int(response.headers.get("content-length", 0)) or None
            with path.open("wb") as file, progress(f"Fetching {name}", size) as advance:
                for block in response.iter_bytes(1 << 20):
                    file.write(block)
                    digest.update(block)
                    advance(len(block))
    except httpx.HTTPError as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ModelError(f"Cannot fetch {name} from {url}: {cause}. {advice}") from error
    if digest.hexdigest() != download.sha256:
        raise ModelError(f"{url} does not have the expected SHA-256 hash. {advice}")
