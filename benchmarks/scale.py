"""Times every command, bundled query and explorer page at several sizes, and awkward builds.

python benchmarks/scale.py SHARED WORK [--sizes 300 10000 100000] [--only build queries ...]

A size counts the design's requirements; a customer side has a fifth as many again. Builds stay in
WORK for the next run. `check` runs without its inference model, unless --max-pairs is given.
"""

import argparse
import csv
import html
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import httpx
from harness import ONTOGEN, Bench, seconds, serving

import ontogen
from ontogen.files import OWN_FOLDER
from ontogen.reports.queries import bundled_queries

Timings = Iterator[tuple[str, float]]

CONCEPT, BUSY_CONCEPT = "password", "system"
SAMPLES = {"concept": CONCEPT, "quality": "security", "text": "R7", "number": "1"}
PAGES = (
    f"/ /taxonomy /taxonomy?search=sen /concepts/{CONCEPT} /concepts/{BUSY_CONCEPT} /requirements "
    "/requirements?page=9999 /requirements?text=door&kind=Condition /requirements/R7 /rules "
    "/matrix /matrix?state=undecided /next /suggestions /synonyms /labels /decisions "
    "/downloads /query"
).split()
PAGES_AFTER_A_DECISION = ("/matrix", "/", "/synonyms", "/suggestions", "/labels", "/decisions")
DOWNLOADS = ("matrix.xlsx", "requirements.reqif", "tests.xlsx", "glossary.xlsx")


class Project:
    """Two versions of a specification with a customer side. They differ in 1% of the texts."""

    def __init__(self, bench: Bench, size: int, max_pairs: int) -> None:
        self.bench, self.max_pairs, self.spec = bench, max_pairs, bench.spec(size)
        self.folder = folder = bench.work / f"project-{size}"
        self.customer, self.revised_spec = folder / "customer.csv", folder / "revised.csv"
        self.file, self.revised, self.store = (folder / n for n in ("a.ttl", "b.ttl", "a.store"))
        self.results, self.edits = folder / "results", folder / "results/edits.toml"
        shutil.rmtree(self.results, ignore_errors=True)
        self.results.mkdir(parents=True)
        texts = read_texts(self.spec)
        write_spec(self.customer, "C", map(_loosely, texts[::5]))
        revised = (t if n % 100 else f"{t.rstrip('.')} (1)." for n, t in enumerate(texts))
        write_spec(self.revised_spec, "R", revised)

    def build(self, spec: Path, *options: object) -> tuple[float, float]:
        return self.bench.run("build", spec, "--customer", self.customer, "-o", self.file, *options)

    def forget_cache(self) -> None:
        shutil.rmtree(self.folder / OWN_FOLDER / "cache", ignore_errors=True)


def _loosely(text: str) -> str:
    return " ".join(word for n, word in enumerate(text.split(), 1) if n % 6)


def read_texts(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


def write_spec(path: Path, prefix: str, texts: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        numbered = ((f"{prefix}{n}", text) for n, text in enumerate(texts))
        csv.writer(file).writerows([("id", "text"), *numbered])


def build(project: Project) -> Timings:
    project.forget_cache()
    took, memory = project.build(project.revised_spec)
    yield "build", took
    yield "build, MiB", memory
    shutil.copy(project.file, project.revised)
    took, _ = project.build(project.spec, "--store", project.store)
    yield "rebuild with --store, 1% changed", took


def commands(project: Project) -> Timings:
    file, store, results = project.file, project.store, project.results
    for name, runs, arguments in (
        ("read", 1, ["read", project.spec, "--format", "csv"]),
        ("trace, store", 3, ["trace", store, CONCEPT]),
        ("trace, store, a busy concept", 1, ["trace", store, BUSY_CONCEPT]),
        ("trace, file, first call", 1, ["trace", file, CONCEPT]),
        ("trace, file", 3, ["trace", file, CONCEPT]),
        ("query, store", 3, ["query", store, "ASK { ?s ?p ?o }"]),
        ("query, file", 3, ["query", file, "ASK { ?s ?p ?o }"]),
        ("graph", 1, ["graph", file, "-o", results / "taxonomy.svg"]),
        ("graph --rules", 1, ["graph", file, "--rules", "-o", results / "rules.svg"]),
        ("check", 1, ["check", file, "--max-pairs", project.max_pairs]),
        ("diff", 1, ["diff", file, project.revised]),
        ("matrix", 1, ["matrix", file, "-o", results / "matrix.xlsx"]),
        ("matrix --next, first call", 1, ["matrix", file, "--next", 10]),
        ("matrix --next", 1, ["matrix", file, "--next", 10]),
        ("export", 1, ["export", file, "-o", results / "all.reqif"]),
        ("tests", 1, ["tests", file, "-o", results / "tests.xlsx"]),
        ("glossary", 1, ["glossary", file, "-o", results / "glossary.xlsx"]),
    ):
        yield name, seconds(partial(project.bench.run, *arguments), runs)


def api(project: Project) -> Timings:
    start = time.perf_counter()
    ontology = ontogen.Ontology(project.file)
    yield "API open", time.perf_counter() - start
    for name, call in (
        ("trace", partial(ontology.trace, CONCEPT)),
        ("check", partial(ontology.check, max_pairs=project.max_pairs)),
        ("diff", partial(ontology.diff, ontogen.Ontology(project.revised))),
        ("matrix", ontology.matrix),
        ("review", partial(ontology.review, 10)),
        ("review, again", partial(ontology.review, 10)),
        ("export", partial(ontology.export, project.results / "api.reqif")),
        ("tests", ontology.tests),
        ("glossary", ontology.glossary),
        ("synonyms", ontology.synonyms),
    ):
        yield f"API {name}", seconds(call, 1)


def queries(project: Project) -> Timings:
    ontology = ontogen.Ontology(project.store)
    for name, query in bundled_queries().items():
        values = {p.name: SAMPLES[p.kind] for p in query.parameters}
        yield f"query {name}", seconds(partial(ontology.query, name, **values), 1)


def pages(project: Project) -> Timings:
    start = time.perf_counter()
    with (
        serving(project.store, "--edits", project.edits) as address,
        httpx.Client(base_url=address, timeout=3600) as client,
    ):

        def get(page: str) -> str:
            return client.get(page, follow_redirects=True).raise_for_status().text

        yield "serve, start", time.perf_counter() - start
        for page in PAGES:
            yield f"page {page}, first", seconds(partial(get, page), 1)
            yield f"page {page}", seconds(partial(get, page), 3)
        for turn in ("first", "second"):
            post = partial(_decide, client, _acceptance(get("/next")))
            yield f"decision, {turn}", seconds(post, 1)
            yield f"page /next, after the {turn}", seconds(partial(get, "/next"), 1)
        for page in PAGES_AFTER_A_DECISION:
            yield f"page {page}, after a decision", seconds(partial(get, page), 1)
        for name in DOWNLOADS:
            yield f"download {name}", seconds(partial(get, f"/downloads/{name}"), 1)
        yield "page /findings, first, with the model", seconds(partial(_await_findings, get), 1)
        yield "page /findings", seconds(partial(get, "/findings"), 3)


def _await_findings(get: Callable[[str], str]) -> None:
    """Each request waits a moment for the check, as long as that runs."""
    while 'http-equiv="refresh"' in get("/findings"):
        pass


def _acceptance(page: str) -> dict[str, list[str]]:
    """What a browser posts for the page's first Accept button."""
    form = page.partition('<form class="decide"')[2].partition("</form>")[0]
    fields = {"choice": ["accept"]}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields


def _decide(client: httpx.Client, fields: dict[str, list[str]]) -> None:
    if (response := client.post("/review", data=fields)).is_error:
        response.raise_for_status()


def awkward(bench: Bench, max_pairs: int) -> Timings:
    texts = read_texts(bench.spec(10_000))
    alike = "If the voltage of cell {0} is below {1} mV, the monitor shall open relay {0}."
    shapes = {
        "one requirement of 45,000 characters": [[" ".join(texts)[:45_000]]],
        "10,000 nearly identical": [[alike.format(n % 97, n) for n in range(10_000)]],
        "500 files of 20": [texts[start : start + 20] for start in range(0, 10_000, 20)],
    }
    for shape, (name, files) in enumerate(shapes.items()):
        paths = [bench.work / f"shape-{shape}-{number}.csv" for number in range(len(files))]
        for path, rows in zip(paths, files, strict=True):
            write_spec(path, f"{path.stem}-", rows)
        output = bench.work / f"shape-{shape}.ttl"
        yield f"build, {name}", bench.run("build", *paths, "-o", output, "--no-cache")[0]
        yield f"check, {name}", bench.run("check", output, "--max-pairs", max_pairs)[0]


def start_up(*_: object) -> Timings:
    for name, command in (
        ("import typer", [sys.executable, "-c", "import typer"]),
        ("ontogen --help", [*ONTOGEN, "--help"]),
    ):
        yield name, seconds(partial(subprocess.run, command, capture_output=True, check=True), 21)


def report(heading: str, timings: Timings) -> None:
    print(f"\n{heading}, in seconds")
    for name, figure in timings:
        print(f"{name:56}{figure:10.3f}", flush=True)


def main() -> None:
    sized = {job.__name__: job for job in (build, commands, api, queries, pages)}
    unsized = {job.__name__: job for job in (awkward, start_up)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[300, 10_000, 100_000])
    parser.add_argument("--only", nargs="+", choices=[*sized, *unsized], default=[*sized, *unsized])
    parser.add_argument("--max-pairs", type=int, default=0)
    options = parser.parse_args()
    bench = Bench(options.shared, options.work)

    for size in options.sizes if sized.keys() & options.only else ():
        project = Project(bench, size, options.max_pairs)
        for name, job in sized.items():
            if name in options.only or (job is build and not project.store.exists()):
                report(f"{name}, {size:,} requirements", job(project))
    for name, job in unsized.items():
        if name in options.only:
            report(name, job(bench, options.max_pairs))


if __name__ == "__main__":
    main()
