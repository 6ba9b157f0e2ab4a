"""A thesaurus that the user names by its file or folder."""

import hashlib
import lzma
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import platformdirs

from ontogen.errors import InputError, OutputError
from ontogen.files import replacing
from ontogen.language.thesauri.compression import format_suffix
from ontogen.language.thesauri.germanet import RELATIONS_FILE, read_germanet
from ontogen.language.thesauri.index import (
    INDEX_VERSION,
    Entry,
    index_in_memory,
    open_index,
    write_index,
)
from ontogen.language.thesauri.interface import Thesaurus
from ontogen.language.thesauri.lmf import is_lmf, read_lmf
from ontogen.language.thesauri.openthesaurus import read_openthesaurus
from ontogen.language.thesauri.vocabulary import VOCABULARY_SUFFIXES, vocabulary_entries
from ontogen.language.thesauri.wiktionary import read_wiktionary
from ontogen.language.thesauri.wordnet import read_wordnet

# A smaller thesaurus is read in about a second, and leaves nothing on the disk.
CACHED_FROM_BYTES = 2_000_000

_Reader = Callable[[Path], Iterator[Entry]]
_FORMATS = (
    "a WordNet or GermaNet folder, OpenThesaurus (.dat), WN-LMF (.xml), a Wiktextract file "
    "(.jsonl), or SKOS or OWL (.ttl, .rdf, .owl, .nt, .jsonld)"
)
_DAMAGE = (
    SyntaxError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
)


def open_own(path: Path) -> Thesaurus:
    try:
        thesaurus = _open(path, _reader_for(path))
    except OSError as error:
        raise InputError(f"Cannot read the thesaurus {path}: {error.strerror or error}.") from error
    except _DAMAGE as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"Cannot read the thesaurus {path}: {cause}.") from error
    if not thesaurus.languages:
        raise InputError(f"{path} has no English or German words. A thesaurus is {_FORMATS}.")
    return thesaurus


def _reader_for(path: Path) -> _Reader:
    suffix = format_suffix(path)
    if path.is_dir():
        if (path / "data.noun").exists():
            return read_wordnet
        if (path / RELATIONS_FILE).exists():
            return read_germanet
    elif suffix == ".dat":
        return read_openthesaurus
    elif suffix in (".jsonl", ".json"):
        return read_wiktionary
    elif suffix == ".xml" and is_lmf(path):
        return read_lmf
    elif suffix in VOCABULARY_SUFFIXES:
        return vocabulary_entries
    raise InputError(f"{path} is no thesaurus that ontogen knows. It reads {_FORMATS}.")


def _open(path: Path, read: _Reader) -> Thesaurus:
    name = path.resolve().name
    files = sorted(file for file in path.iterdir() if file.is_file()) if path.is_dir() else [path]
    if sum(file.stat().st_size for file in files) >= CACHED_FROM_BYTES:
        try:
            return open_index(name, _cached_index(path, files, read))
        except OutputError:
            pass  # The cache only saves time.
    return index_in_memory(name, read(path))


def _cached_index(path: Path, files: Sequence[Path], read: _Reader) -> Path:
    """The cache lies apart from the models, which users copy to other machines."""
    content = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            content.update(hashlib.file_digest(stream, "sha256").digest())
    place = hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]
    folder = platformdirs.user_cache_path("ontogen-thesauri", False)
    index = folder / f"{place}-{content.hexdigest()[:32]}-{INDEX_VERSION}.sqlite"
    if not index.exists():
        with replacing(index) as draft:
            folder.chmod(0o700)
            for outdated in set(folder.glob(f"{place}-*")) - {index}:
                outdated.unlink(missing_ok=True)
            write_index(read(path), draft)
    return index
