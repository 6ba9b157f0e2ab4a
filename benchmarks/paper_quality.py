"""Reproduce the table of Ramadhani, Rochimah and Yuhana (2015) on a labelled set.

    python benchmarks/paper_quality.py SHARED [--set promise-en]

Both variants learn from the automatic labels of 60% of the sentences. As in the paper, the other
40% are scored against their automatic labels; `f1_human` scores them against the set's own.
Accuracy is the mean Jaccard index of a sentence's labels; precision, recall and F1 are micro.
"""

import argparse
import json
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score, hamming_loss, jaccard_score, precision_recall_fscore_support
from sklearn.model_selection import train_test_split

from ontogen.extractors.quality.paper import train_without_labels
from ontogen.extractors.quality.paper.fsknn import FSKNN
from ontogen.extractors.quality.paper.labelling import label_automatically, term_weighting, terms_of
from ontogen.language.parser import parse
from ontogen.language.thesauri import THESAURUS_OF, load_thesaurus
from ontogen.language.words import words_of
from ontogen.tables import Table, render

KS = range(10, 56, 5)
ALPHAS = [tenths / 10 for tenths in range(1, 10)]
COLUMNS = "variant k alpha hamming_loss accuracy precision recall f1 f1_human".split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--set", default="promise-en")
    arguments = parser.parse_args()
    path = arguments.shared / "data/gold" / arguments.set / "requirements.jsonl"
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    language = arguments.set[-2:]
    thesauri = [load_thesaurus(THESAURUS_OF[language])]
    words = [words_of(doc) for doc in parse([row["text"] for row in rows], language)]
    seen, held = train_test_split(np.arange(len(rows)), train_size=0.6, random_state=0)

    model = train_without_labels([words[n] for n in seen], language, thesauri)
    sentences = list(map(terms_of, words))
    automatic = label_automatically(sentences, language, thesauri)[held]
    human = np.array([[c.lower() in rows[n]["qualities"] for c in model.classes] for n in held])
    labelled = human.any(axis=0)
    weighting = term_weighting(vocabulary=list(model.relatedness))
    training = weighting.fit_transform(model.sentences)
    test = weighting.transform([sentences[n] for n in held])

    variants = {"FSKNN": None, "Semantic-FSKNN": list(model.relatedness.values())}
    table = []
    for variant, k, alpha in product(variants, KS, ALPHAS):
        estimator = FSKNN(k, alpha, relatedness=variants[variant])
        found = estimator.fit(training, model.labels).predict(test)
        scores = [
            hamming_loss(automatic, found),
            jaccard_score(automatic, found, average="samples", zero_division=1),
            *precision_recall_fscore_support(automatic, found, average="micro")[:3],
            f1_score(human[:, labelled], found[:, labelled], average="micro"),
        ]
        table.append((variant, k, alpha, *(f"{score:.3f}" for score in scores)))
    print(render(Table(COLUMNS, table), "table"))
    alone = f1_score(human[:, labelled], automatic[:, labelled], average="micro")
    print(f"The automatic labels themselves have an f1_human of {alone:.3f}.")


if __name__ == "__main__":
    main()
