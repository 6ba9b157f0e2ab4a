"""What `ontogen train` gains on unseen projects, and how true the shipped confidences are.

python benchmarks/quality_training.py SHARED [--set promise-en] [--method paper]
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import fmean

from ontogen.extractors.quality.evaluation import evaluate_labels
from ontogen.extractors.quality.storage import default_classifier
from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.options import Language
from ontogen.tables import Table, render, save_table

BANDS = [(0.5, 0.7), (0.7, 0.9), (0.9, 1.0)]


def calibration(rows: list[dict], language: Language) -> Table:
    texts = [row["text"] for row in rows]
    scored = {name for row in rows for name in row["qualities"]}
    vectors = Encoders().encode(texts, ENCODER_OF[language])
    given = [
        (label.confidence, label.quality.lower() in row["qualities"])
        for row, labels in zip(
            rows, default_classifier(language).label(texts, vectors), strict=True
        )
        for label in labels
        if label.quality.lower() in scored
    ]
    table = []
    for low, high in BANDS:
        if band := [pair for pair in given if low < pair[0] <= high]:
            means = (round(fmean(column), 2) for column in zip(*band, strict=True))
            table.append((f"{low} to {high}", len(band), *means))
    return Table(["confidence", "labels", "mean", "right"], table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--set", default="promise-en")
    parser.add_argument("--method", choices=["default", "paper"], default="default")
    arguments = parser.parse_args()
    path = arguments.shared / "data/gold" / arguments.set / "requirements.jsonl"
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    cells = [(row.get("project"), row["text"], ";".join(row["qualities"])) for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        labelled = Path(folder) / "labelled.csv"
        save_table(Table(["project", "text", "labels"], cells), labelled)
        print(render(evaluate_labels(labelled, method=arguments.method, note=print), "table"))
    if arguments.method == "default":
        print(render(calibration(rows, arguments.set[-2:]), "table"))


if __name__ == "__main__":
    main()
