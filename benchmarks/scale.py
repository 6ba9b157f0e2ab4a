"""Times every command, bundled query and explorer page at several sizes, and awkward builds.

python benchmarks/scale.py SHARED WORK [--sizes 300 10000 100000] [--only build queries ...]
"""

import argparse
import csv
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import httpx
from harness import ONTOGEN, Bench, seconds, serving

import ontogen
from ontogen.reports.queries import bundled_queries

Timings = Iterator[tuple[str, float]]

CONCEPT = "password"
SAMPLES = {"concept": CONCEPT, "quality": "security", "text": "R7", "number": "1"}
PAGES = (
    f"/ /taxonomy /taxonomy?search=sen /concepts/{CONCEPT} /concepts/system /requirements "
    "/requirements?page=9999 /requirements?text=door&kind=Condition /requirements/R7 /rules "
    "/matrix /suggestions /labels /findings /query"
).split()


def build(bench: Bench, size: int) -> Timings:
    took, memory = bench.run("build", bench.spec(size), "-o", bench.work / f"{size}.ttl")
    yield "build", took
    yield "build, MiB", memory


def commands(bench: Bench, size: int) -> Timings:
    file, store = bench.built(size)
    for name, runs, arguments in (
        ("read", 1, ["read", bench.spec(size), "--format", "csv"]),
        ("trace, store", 9, ["trace", store, CONCEPT]),
        (
            "trace, store, another concept",
            9,
            ["trace", store, "thermostat" if size > 300 else CONCEPT],
        ),
        ("trace, file", 1, ["trace", file, CONCEPT]),
        ("graph", 1, ["graph", store, "-o", bench.work / "taxonomy.svg"]),
        ("graph --rules", 1, ["graph", store, "--rules", "-o", bench.work / "rules.svg"]),
        ("check", 1, ["check", store]),
        ("diff", 1, ["diff", store, store]),
    ):
        yield name, seconds(partial(bench.run, *arguments), runs)


def queries(bench: Bench, size: int) -> Timings:
    ontology = ontogen.Ontology(bench.built(size)[1])
    yield "API trace", seconds(partial(ontology.trace, CONCEPT), 3)
    for name, query in bundled_queries().items():
        values = {p.name: SAMPLES[p.kind] for p in query.parameters}
        yield f"query {name}", seconds(partial(ontology.query, name, **values), 1)


def pages(bench: Bench, size: int) -> Timings:
    store, start = bench.built(size)[1], time.perf_counter()
    with serving(store) as address, httpx.Client(base_url=address, timeout=600) as client:
        yield "serve, start", time.perf_counter() - start
        for page in PAGES:
            yield f"page {page}", seconds(lambda page=page: client.get(page).raise_for_status(), 3)


def awkward(bench: Bench) -> Timings:
    with bench.spec(10_000).open(encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    alike = "If the voltage of cell {0} is below {1} mV, the monitor shall open relay {0}."
    shapes = {
        "one requirement of 45,000 characters": [[" ".join(texts)[:45_000]]],
        "10,000 nearly identical": [[alike.format(n % 97, n) for n in range(10_000)]],
        "500 files of 20": [texts[start : start + 20] for start in range(0, 10_000, 20)],
    }
    for shape, (name, files) in enumerate(shapes.items()):
        paths = [bench.work / f"shape-{shape}-{number}.csv" for number in range(len(files))]
        for path, rows in zip(paths, files, strict=True):
            with path.open("w", encoding="utf-8", newline="") as file:
                numbered = ((f"{path.stem}-{n}", text) for n, text in enumerate(rows))
                csv.writer(file).writerows([("id", "text"), *numbered])
        output = bench.work / f"shape-{shape}.ttl"
        yield f"build, {name}", bench.run("build", *paths, "-o", output)[0]
        yield f"check, {name}", bench.run("check", output)[0]


def start_up(_: Bench) -> Timings:
    for name, command in (
        ("import typer", [sys.executable, "-c", "import typer"]),
        ("ontogen --help", [*ONTOGEN, "--help"]),
    ):
        yield name, seconds(partial(subprocess.run, command, capture_output=True, check=True), 21)


def main() -> None:
    sized = {job.__name__: job for job in (build, commands, queries, pages)}
    unsized = {job.__name__: job for job in (awkward, start_up)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[300, 10_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=[*sized, *unsized], default=[*sized, *unsized])
    options = parser.parse_args()
    bench = Bench(options.shared, options.work)

    print(f"{'seconds':48}" + "".join(f"{size:10,}" for size in options.sizes))
    for name in options.only:
        if name in unsized:
            columns = [dict(unsized[name](bench))]
        else:
            columns = [dict(sized[name](bench, size)) for size in options.sizes]
        for row in columns[0]:
            print(f"{row:48}" + "".join(f"{column[row]:10.3f}" for column in columns), flush=True)


if __name__ == "__main__":
    main()
