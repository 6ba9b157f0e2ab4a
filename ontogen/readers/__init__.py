"""One module a format; together they turn files into a `Specification`."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from ontogen.language.detection import detect_languages
from ontogen.options import ReadOptions, Side
from ontogen.readers.decoding import read_text
from ontogen.records import Requirement, Source, Specification


def read_specification(
    design: Sequence[Path], customer: Sequence[Path], options: ReadOptions
) -> Specification:
    specification = Specification()
    sides: dict[Side, Sequence[Path]] = {"design": design, "customer": customer}
    for side, paths in sides.items():
        for path in paths:
            content = read_text(path)
            if path.suffix == ".csv":
                rows = [(row["id"], row["text"]) for row in csv.DictReader(io.StringIO(content))]
            else:
                rows = re.findall(r"(?m)^([\w-]+\d): (.+)$", content)
            languages = detect_languages([text for _, text in rows])
            specification.requirements += [
                Requirement(
                    f"{side}-{identifier}",
                    identifier,
                    text,
                    options.language or languages[line],
                    side,
                    Source(path.name, line=line + 2),
                )
                for line, (identifier, text) in enumerate(rows)
            ]
    return specification
