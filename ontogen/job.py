"""What every stage of one build may use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ontogen.language.encoder import Encoders
from ontogen.language.thesauri import Thesaurus
from ontogen.options import BuildOptions


@dataclass(frozen=True)
class Job:
    """`note` adds a line to the summary that the user sees."""

    options: BuildOptions
    encoders: Encoders
    thesauri: Sequence[Thesaurus]
    note: Callable[[str], None]
