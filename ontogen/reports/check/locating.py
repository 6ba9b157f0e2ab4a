"""Where the documents of an ontology lie. It knows only their names."""

import os
from collections import defaultdict
from collections.abc import Collection
from itertools import islice
from pathlib import Path

_MOST_FOLDERS = 5000


def document_paths(names: Collection[str], root: Path) -> dict[str, str]:
    """The path from `root` to each document whose name only one file below it has."""
    found = defaultdict(list)
    for folder, inner, files in islice(os.walk(root), _MOST_FOLDERS):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        for name in filter(names.__contains__, files):
            found[name].append(Path(folder, name).relative_to(root).as_posix())
    return {name: paths[0] for name, paths in found.items() if len(paths) == 1}
