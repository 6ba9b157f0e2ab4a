"""Reproduce the two tables of Ringsquandl and Schraps (2014) on labelled specifications.

    python benchmarks/paper_taxonomy.py SHARED [--sets door-de brake-en] [--thesaurus NAME|FILE]

Each set is a folder in SHARED/data/gold with requirements.jsonl and taxonomy.tsv. A cell holds
the paper's F and, in brackets, the share of concept-ancestor pairs that are true.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from ontogen.analysis import analyse
from ontogen.extractors.clusters.paper import Setting, cluster_taxonomy
from ontogen.extractors.concepts import collect_concepts
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.language.encoder import Encoders
from ontogen.language.thesauri import THESAURUS_OF, load_thesauri
from ontogen.options import BuildOptions, Language
from ontogen.records import Requirement, Source, Specification
from ontogen.reports.evaluation import Hierarchy, compare, read_gold
from ontogen.tables import Table, render

RUNS = 10
RULES = [(), ("i",), ("ii",), ("i", "ii")]
TABLES = {
    "k-means": {
        "+".join(["c", *rules]): [Setting(rules=rules, seed=seed) for seed in range(RUNS)]
        for rules in RULES
    },
    "agglomerative": {name: [Setting(name)] for name in ("single", "average", "complete")},
}


def read_requirements(folder: Path, language: Language) -> Specification:
    lines = (folder / "requirements.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    source = Source(folder.name)
    return Specification(
        [Requirement(row["id"], row["id"], row["text"], language, "design", source) for row in rows]
    )


def hierarchy_of(taxonomy: Taxonomy) -> Hierarchy:
    return Hierarchy(
        {
            key: [label.text for label in (concept.label, *concept.alternatives)]
            for key, concept in taxonomy.lexicon.concepts.items()
        },
        {(link.child, link.parent) for link in taxonomy.links},
    )


def tables(folder: Path, further_thesauri: Sequence[str]) -> Iterator[Table]:
    language = folder.name[-2:]
    specification = read_requirements(folder, language)
    gold = read_gold(folder / "taxonomy.tsv")
    analyses = analyse(specification.requirements, "paper", jobs=1)
    contexts = [analysis.contexts for analysis in analyses]
    rows = {title: [] for title in TABLES}
    for name in (*further_thesauri, THESAURUS_OF[language], "none"):
        options = BuildOptions(method="paper", thesauri=(name,))
        job = Job(options, Encoders(), load_thesauri(options, [language]), print)
        lexicon = collect_concepts(specification, [a.terms for a in analyses], [], job)
        for title, columns in TABLES.items():
            cells = []
            for settings in columns.values():
                built = (cluster_taxonomy(lexicon, contexts, job.thesauri, s) for s in settings)
                results = [compare(hierarchy_of(taxonomy), gold) for taxonomy in built]
                paper_f = fmean(result.paper.f1 for result in results)
                precision = fmean(result.ancestor_links.precision for result in results)
                cells.append(f"{paper_f:.3f} ({precision:.2f})")
            rows[title].append([name, *cells])
    for title, columns in TABLES.items():
        yield Table([f"{folder.name}, {title}", *columns], rows[title])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--sets", nargs="+", default=["door-de", "brake-en"])
    parser.add_argument("--thesaurus", action="append", default=[], help="a further row")
    arguments = parser.parse_args()
    for name in arguments.sets:
        for table in tables(arguments.shared / "data" / "gold" / name, arguments.thesaurus):
            print(render(table, "table"))


if __name__ == "__main__":
    main()
