"""What each shipped model was trained on, so that a test notices when that has changed since."""

import hashlib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]


class Model(NamedTuple):
    """`weights` and `inputs` are patterns of files."""

    script: str
    weights: str
    inputs: tuple[str, ...]


MODELS = {
    "quality": Model(
        "training/train_quality.py",
        "ontogen/extractors/quality/data/default.npz",
        ("training/quality/*/*",),
    ),
    "heads": Model(
        "training/heads.py",
        "ontogen/extractors/taxonomy/heads-*.npz",
        ("training/heads/*.txt", "ontologies/general/*.ttl"),
    ),
    "synonyms": Model(
        "training/synonyms.py",
        "ontogen/extractors/synonyms/weights.json",
        ("training/synonyms/*.txt",),
    ),
    "clause_boundary": Model(
        "training/clause_boundary.py",
        "ontogen/extractors/parts/english/boundary.tsv",
        ("training/quality/en/*.tsv",),
    ),
    "conflicts": Model(
        "training/conflicts.py",
        "ontogen/reports/check/conflicts/classifier-*.npz",
        ("training/conflicts/*.txt",),
    ),
}


def record_of(name: str) -> Path:
    return ROOT / "training" / "trained" / f"{name}.txt"


def present_state(name: str) -> str:
    model = MODELS[name]
    return f"inputs {_digest(model.inputs)}\nweights {_digest((model.weights,))}\n"


def record_training(name: str) -> None:
    """A training script calls this once it has written its weights."""
    record_of(name).write_text(present_state(name), "utf-8", newline="\n")


def _digest(patterns: tuple[str, ...]) -> str:
    """File times do not survive a checkout, and line ends may not."""
    digest = hashlib.sha256()
    for pattern in patterns:
        if not (paths := sorted(ROOT.glob(pattern), key=Path.as_posix)):
            raise FileNotFoundError(pattern)
        for path in paths:
            digest.update(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()
