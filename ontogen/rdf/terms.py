"""Terms and triples as N-Triples strings, which are quick to make and to sort."""

import hashlib
import re
from decimal import Decimal
from functools import lru_cache

import pyoxigraph as ox

from ontogen.errors import InputError
from ontogen.rdf.vocabulary import XSD

Term = str
Triple = tuple[Term, Term, Term]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# What is left needs no backslash in a Turtle name, which Protégé's parser would reject.
_NOT_IN_NAME = re.compile(
    r"[^A-Za-z0-9_À-ÖØ-öø-ɏΑ-Ωα-ω.-]|^[.-]|\.(?![A-Za-z0-9])|_(?=x[0-9A-F]{2})"
)


@lru_cache(maxsize=1 << 12)
def text(value: str, language: str | None = None) -> Term:
    return str(ox.Literal(_NOT_IN_XML.sub(" ", value), language=language))


@lru_cache(maxsize=1 << 10)
def integer(value: int) -> Term:
    return f'"{value:d}"^^{XSD.integer}'


def boolean(value: bool) -> Term:
    return f'"{str(value).lower()}"^^{XSD.boolean}'


def decimal(value: float, digits: int = 3) -> Term:
    """Round to `digits` decimal places, so that noise does not show in a diff."""
    written = f"{Decimal(repr(round(float(value), digits) + 0.0)):f}"
    return f'"{written if "." in written else written + ".0"}"^^{XSD.decimal}'


def digest(*content: object) -> str:
    return hashlib.blake2b("\x1f".join(map(str, content)).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=1 << 17)
def _escape(name: str) -> str:
    return _NOT_IN_NAME.sub(lambda found: f"_x{ord(found[0]):02X}_", name)


class Names:
    """Mints the IRIs of one build. Each kind of thing has its own namespace under the base."""

    def __init__(self, base: str) -> None:
        self.base = base if base.endswith(("/", "#", ":")) else f"{base}/"
        self.kinds: set[str] = set()
        try:
            ox.NamedNode(self.base)
        except ValueError as error:
            raise InputError(
                f"--base-iri {base!r} is no absolute IRI, such as https://example.org/door/."
            ) from error

    def named(self, kind: str, name: str) -> Term:
        self.kinds.add(kind)
        return f"<{self.base}{kind}/{_escape(name)}>"

    def hashed(self, kind: str, *content: object) -> Term:
        self.kinds.add(kind)
        return f"<{self.base}{kind}/{digest(*content)}>"

    def requirement(self, key: str) -> Term:
        return self.named("requirement", key)

    def concept(self, key: str) -> Term:
        return self.named("concept", key)

    def signal(self, name: str) -> Term:
        return self.named("signal", name)
