"""The thesauri that have a name, taken from their usual packages and indexed once."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ontogen.errors import ModelError
from ontogen.language.downloads import Model, loading
from ontogen.language.thesauri.index import INDEX_VERSION, Entry, open_index, write_index
from ontogen.language.thesauri.interface import Thesaurus
from ontogen.language.thesauri.openthesaurus import read_openthesaurus
from ontogen.language.thesauri.wordnet import read_wordnet
from ontogen.options import Language

_INDEX = "index.sqlite"
_SYSTEM = Path("/")
_WAYS_OUT = "or pass --thesaurus none, or copy the model folder from a machine that has it."


def _from_debian(package: str, wanted: str, work: Path) -> Path | None:
    """The package's file as installed, or else as apt fetches it, which needs no root."""
    if (_SYSTEM / wanted).exists():
        return _SYSTEM / wanted
    if not shutil.which("apt-get"):
        return None
    (work / "partial").mkdir()
    apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={work}", "-o", f"Dir::Cache={work}"]
    for command in ([*apt, "update"], [*apt, "download", package]):
        subprocess.run(command, cwd=work, capture_output=True, check=False)
    for archive in work.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", archive, work], capture_output=True, check=False)
    return work / wanted if (work / wanted).exists() else None


def _wordnet(work: Path) -> Iterator[Entry]:
    if database := _from_debian("wordnet-base", "usr/share/wordnet/data.noun", work):
        return read_wordnet(database.parent)
    import nltk

    if not nltk.download("wordnet", download_dir=str(work), quiet=True):
        raise ModelError(
            "Cannot fetch WordNet. Check your connection, or name its folder with --thesaurus, "
            + _WAYS_OUT
        )
    shutil.unpack_archive(work / "corpora/wordnet.zip", work)
    return read_wordnet(work / "wordnet")


def _openthesaurus(work: Path) -> Iterator[Entry]:
    if found := _from_debian("mythes-de", "usr/share/mythes/th_de_DE_v2.dat", work):
        return read_openthesaurus(found)
    raise ModelError(
        "Cannot fetch OpenThesaurus here. Name th_de_DE_v2.dat, from LibreOffice's German "
        f"dictionaries, with --thesaurus, {_WAYS_OUT}"
    )


def _indexed(name: str, entries: Callable[[Path], Iterator[Entry]]) -> Model:
    def prepare(_: Sequence[Path], folder: Path) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
            write_index(entries(Path(work)), folder / _INDEX)

    return Model(f"{name}-index{INDEX_VERSION}", [], prepare)


THESAURUS_OF: dict[Language, str] = {"en": "wordnet", "de": "openthesaurus"}
THESAURUS_MODELS: dict[str, Model] = {
    "wordnet": _indexed("wordnet-3.0", _wordnet),
    "openthesaurus": _indexed("openthesaurus", _openthesaurus),
}


def open_published(name: str) -> Thesaurus:
    with loading(THESAURUS_MODELS[name]) as folder:
        thesaurus = open_index(name, folder / _INDEX)
        # SQLite reads nothing until it is asked.
        thesaurus.senses("door", "en")
    return thesaurus
