"""The thesauri that have a name: pinned Debian packages, fetched and indexed once."""

import io
import tarfile
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from ontogen.language.downloads import Download, Model, model_folder
from ontogen.language.thesauri.index import INDEX_VERSION, Entry, open_index, write_index
from ontogen.language.thesauri.interface import Thesaurus
from ontogen.language.thesauri.openthesaurus import read_openthesaurus
from ontogen.language.thesauri.wordnet import read_wordnet
from ontogen.options import Language

# Debian moves a retired release's packages to its archive, and keeps all in its snapshots.
_ARCHIVES = (
    "https://deb.mirror.example/debian",
    "https://archive.mirror.example/debian",
    "https://snapshot.mirror.example/archive/debian/20250520T000000Z",
)
_INDEX = "index.sqlite"
_AR_MAGIC = b"!<arch>\n"
_AR_HEADER = 60


def _unpack(package: Path, folder: Path) -> None:
    """Put a Debian package's files side by side. It is an `ar` archive that holds a tar file."""
    with package.open("rb") as file:
        file.seek(len(_AR_MAGIC))
        while header := file.read(_AR_HEADER):
            size = int(header[48:58])
            content = file.read(size + size % 2)[:size]
            if header.startswith(b"data.tar"):
                break
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                (folder / PurePosixPath(member.name).name).write_bytes(stream.read())


def _pinned(name: str, path: str, sha256: str, read: Callable[[Path], Iterator[Entry]]) -> Model:
    def prepare(files: Sequence[Path], folder: Path) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
            _unpack(files[0], Path(work))
            write_index(read(Path(work)), folder / _INDEX)
            (folder / "copyright").write_bytes(Path(work, "copyright").read_bytes())

    url, *mirrors = (f"{archive}/pool/main/{path}" for archive in _ARCHIVES)
    download = Download(url, sha256, mirrors)
    return Model(f"{name}-index{INDEX_VERSION}", [download], prepare)


THESAURUS_OF: dict[Language, str] = {"en": "wordnet", "de": "openthesaurus"}
THESAURUS_MODELS: dict[str, Model] = {
    "wordnet": _pinned(
        "wordnet-3.0",
        "w/wordnet/wordnet-base_3.0-37_all.deb",
        "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
        read_wordnet,
    ),
    "openthesaurus": _pinned(
        "openthesaurus-20160424",
        "o/openthesaurus/mythes-de_20160424-4_all.deb",
        "d6dd3e78cee27689f20e5e832b8a47ba674f421c925ab8eeb1d992dda09606b0",
        lambda folder: read_openthesaurus(folder / "th_de_DE_v2.dat"),
    ),
}


def open_published(name: str) -> Thesaurus:
    return open_index(name, model_folder(THESAURUS_MODELS[name]) / _INDEX)
