"""Train the weights for suggested synonyms: python training/synonyms.py [--validate]

It learns from the specifications in training/synonyms/, which a language model wrote as if by
several authors. A line "= one | other" names a pair of synonyms, and each other line is a
requirement. A customer's opens with a name such as C1, and one that satisfies it ends with [C1].
"""

import argparse
import json
import re
from pathlib import Path
from typing import NamedTuple

from provenance import record_training
from sklearn.linear_model import LogisticRegression

from ontogen.analysis import analyse
from ontogen.extractors.concepts import collect_concepts
from ontogen.extractors.synonyms.candidates import Candidate, Terms
from ontogen.extractors.synonyms.suggestions import WEIGHTS, choose
from ontogen.extractors.taxonomy import arrange_concepts
from ontogen.job import Job
from ontogen.language.encoder import Encoders
from ontogen.options import BuildOptions, Language
from ontogen.records import Requirement, Source, Specification, StatedLink

INVERSE_PENALTY = 3.0
LINE = re.compile(r"(?:(?P<name>C\d+) )?(?P<text>.*?)(?: \[(?P<satisfies>C\d+)\])?")


class Example(NamedTuple):
    """`right` are the places of the terms in the true pairs, of which there are `pairs` in all."""

    name: str
    candidates: list[Candidate]
    right: set[tuple[int, int]]
    pairs: int


def read(path: Path, language: Language) -> Specification:
    found = Specification()
    for number, line in enumerate(path.read_text("utf-8").splitlines()):
        if not line.startswith("= ") and (match := LINE.fullmatch(line)):
            key, target = match["name"] or str(number), match["satisfies"]
            found.requirements.append(
                Requirement(key, key, match["text"], language, "design", Source(path.name))
            )
            if target:
                found.links.append(StatedLink(key, target, target, "satisfies"))
    return found


def example(path: Path, job: Job) -> Example:
    language: Language = "de" if path.stem.endswith("-de") else "en"
    lines = path.read_text("utf-8").splitlines()
    pairs = [set(line[2:].split(" | ")) for line in lines if line.startswith("= ")]
    specification = read(path, language)
    analyses = analyse(specification.requirements, "default", 1)
    lexicon = collect_concepts(specification, [a.terms for a in analyses], [], job)
    relations = [a.relations for a in analyses]
    taxonomy = arrange_concepts(specification, lexicon, relations, [a.parts for a in analyses], job)
    terms = Terms(specification, [a.words for a in analyses], taxonomy, language)
    candidates = list(terms.candidates(terms.usage(job.encoders), job.encoders))
    labels = [concept.label.text for concept in terms.concepts]
    right = {(c.one, c.other) for c in candidates if {labels[c.one], labels[c.other]} in pairs}
    return Example(path.stem, candidates, right, len(pairs))


def train(examples: list[Example]) -> dict[str, float]:
    names = list(examples[0].candidates[0].features)
    rows = [list(map(float, c.features.values())) for e in examples for c in e.candidates]
    truth = [(c.one, c.other) in e.right for e in examples for c in e.candidates]
    fitted = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000).fit(rows, truth)
    weights = zip([*names, "bias"], [*fitted.coef_[0], *fitted.intercept_], strict=True)
    return {name: round(float(weight), 2) for name, weight in weights}


def validate(examples: list[Example]) -> None:
    for unseen in examples:
        weights = train([other for other in examples if other is not unseen])
        chosen = {(c.one, c.other) for _, c in choose(unseen.candidates, weights)}
        right = len(chosen & unseen.right)
        print(f"{unseen.name}: {right} of {len(chosen)} right, of {unseen.pairs} pairs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--validate", action="store_true", help="leave each out; write nothing")
    validating = parser.parse_args().validate
    job = Job(BuildOptions(), Encoders(), [], print)
    paths = sorted(Path(__file__).with_suffix("").glob("*.txt"))
    examples = [example(path, job) for path in paths]
    if validating:
        validate(examples)
    else:
        WEIGHTS.write_text(json.dumps(train(examples), indent=2) + "\n", "utf-8")
        record_training("synonyms")


if __name__ == "__main__":
    main()
