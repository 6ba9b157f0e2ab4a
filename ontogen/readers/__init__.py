"""One module a format; together they turn files into a `Specification`."""

import csv
from collections.abc import Sequence
from pathlib import Path

from ontogen.options import Language, ReadOptions, Side
from ontogen.records import Requirement, Source, Specification


def read_specification(
    design: Sequence[Path], customer: Sequence[Path], options: ReadOptions
) -> Specification:
    specification = Specification()
    sides: dict[Side, Sequence[Path]] = {"design": design, "customer": customer}
    for side, paths in sides.items():
        for path in paths:
            with path.open(encoding="utf-8-sig", newline="") as file:
                rows = list(csv.DictReader(file))
            whole = " ".join(row["text"] for row in rows).lower()
            language: Language = "de" if whole.count(" der ") > whole.count(" the ") else "en"
            specification.requirements += [
                Requirement(
                    f"{side}-{row['id']}",
                    row["id"],
                    row["text"],
                    options.language or language,
                    side,
                    Source(path.name, line=line),
                )
                for line, row in enumerate(rows, start=2)
            ]
    return specification
