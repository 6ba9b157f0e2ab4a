"""Scores proposed trace links: on the project's own sets, and on any further labelled ones.

python benchmarks/trace_links.py [SHARED] [--method paper]

Each folder in SHARED/data/gold that has high.csv, low.csv and links.csv is a set.
"""

import argparse
import csv
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ontogen.api import build
from ontogen.options import Method
from ontogen.rdf.store import Store
from ontogen.reports.coverage import coverage
from ontogen.tables import Table, render

EXAMPLES = Path(__file__).parent.parent / "examples"
DATA = Path(__file__).parent / "data" / "cross-language"
UNIMPLEMENTED = DATA.with_name("unimplemented")
COLUMNS = ("set", "precision", "recall", "F1", "unimplemented", "left unlinked", "as a share")


def labelled_sets(shared: Path | None) -> Iterator[tuple[str, Path, Path, Path]]:
    """The name, and the files of the design, the customer and the true links."""
    tailgate, links = EXAMPLES / "tailgate-en.txt", DATA / "tailgate" / "links.csv"
    yield "tailgate, en to en", tailgate, EXAMPLES / "tailgate-customer-en.csv", links
    yield "tailgate, de to en", tailgate, DATA / "tailgate" / "customer.csv", links
    train = DATA / "regional-train"
    yield "train, de to en", train / "design.csv", train / "customer.csv", train / "links.csv"
    for customer in sorted(UNIMPLEMENTED.glob("*/customer*.csv")):
        name = customer.parent.name + customer.stem.removeprefix("customer")
        yield name, customer.with_name("design.csv"), customer, customer.with_name("links.csv")
    for links in sorted(shared.glob("data/gold/*/links.csv")) if shared else ():
        yield links.parent.name, links.with_name("low.csv"), links.with_name("high.csv"), links


def measure(design: Path, customer: Path, links: Path, method: Method) -> list[float | None]:
    with links.open(encoding="utf-8", newline="") as file:
        true = {tuple(row) for row in list(csv.reader(file))[1:]}
    with tempfile.TemporaryDirectory() as folder:
        output = build(design, Path(folder, "req.ttl"), customer=customer, method=method).output
        found = coverage(Store(output))
    proposed = {(link.customer.identifier, link.design.identifier) for link in found.links}
    implemented = {pair[0] for pair in true}
    others = [state for end, state in found.customers.items() if end.identifier not in implemented]
    right = len(true & proposed)
    shares = (
        right / max(len(proposed), 1),
        right / len(true),
        2 * right / (len(true) + len(proposed)),
    )
    unlinked = others.count("uncovered")
    share_unlinked = round(unlinked / len(others), 2) if others else None
    return [*(round(share, 3) for share in shares), len(others), unlinked, share_unlinked]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path)
    parser.add_argument("--method", choices=("default", "paper"), default="default")
    arguments = parser.parse_args()
    rows = [
        [name, *measure(design, customer, links, arguments.method)]
        for name, design, customer, links in labelled_sets(arguments.shared)
    ]
    sys.stdout.write(render(Table(COLUMNS, rows), "table"))
