"""Fit the chooser of English clause boundaries: python training/clause_boundary.py

It learns from the project's own sentences in training/quality/en. Their conditions are put before
their main clauses in new pairs and without a comma, so each example's boundary is known.
"""

import random
import re
from pathlib import Path

import numpy as np
from provenance import record_training
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from ontogen.extractors.parts.english.boundary import WEIGHTS, candidates
from ontogen.extractors.parts.tagging import mark_verbs
from ontogen.language.parsed import read_words
from ontogen.language.parser import parse

EXAMPLES = 8000
PENALTY = 3.0
SMALLEST_WEIGHT = 0.1

CLAUSE = re.compile(r"^(?:If|When|While|Once) ([^,]+),| (?:if|when|while|once|until) ([^,]+)\.$")
PHRASE = re.compile(r"^(?:After|Upon|During|On) ([^,]+),| (?:after|upon|during) ([^,]+)\.$")
MAIN = re.compile(r"(?!(?:If|When|While|Once|After|Upon|During|On|In|For|As|At|To) )[^,:]+$")


def sentences() -> list[str]:
    files = sorted((Path(__file__).parent / "quality/en").glob("*.tsv"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines()[1:])
    return [line.split("\t")[1] for line in lines]


def examples() -> list[tuple[str, str, bool]]:
    """Each has a condition with its cue, a main clause, and whether the condition is a phrase."""
    texts, chance = sentences(), random.Random(0)
    clauses = [m[1] or m[2] for text in texts if (m := CLAUSE.search(text))]
    phrases = [m[1] or m[2] for text in texts if (m := PHRASE.search(text))]
    mains = [text for text in texts if MAIN.match(text) and ". " not in text]
    # Any statement makes a condition, and so gives longer ones than the sentences have.
    stated = [as_condition(main, chance) for main in mains if main.count(" shall ") == 1]
    elliptic = [m[1] for clause in clauses + stated if (m := re.search(r" is (\w+ed\b.*)", clause))]
    found = []
    for _ in range(EXAMPLES):
        pool = chance.choices([clauses, stated, elliptic, phrases], [9, 6, 2, 3])[0]
        condition, main = chance.choice(pool), lowered(chance.choice(mains))
        if pool is clauses and chance.random() < 0.2:
            condition += f" {chance.choice(['and', 'or', 'while'])} {chance.choice(clauses)}"
        if chance.random() < 0.15:
            main = f"{main[:-1]} and {lowered(chance.choice(mains))}"
        if chance.random() < 0.25:
            main = main.replace(" shall ", " will ")
        cue = chance.choice(["After", "Upon"] if pool is phrases else ["If", "When"])
        found.append((f"{cue} {condition}", main, pool is phrases))
    return found


def as_condition(main: str, chance: random.Random) -> str:
    subject, rest = lowered(main[:-1]).split(" shall ")
    verb, _, rest = rest.partition(" ")
    if verb == "be":
        return f"{subject} {chance.choice(['is', 'is not', 'has been'])} {rest}"
    if chance.random() < 0.15:
        return f"{subject} is {verb.removesuffix('e')}ing"
    return f"{subject} {chance.choice([f'{verb}s', f'cannot {verb}', f'fails to {verb}'])} {rest}"


def lowered(text: str) -> str:
    return text[0].lower() + text[1:] if not text[1].isupper() else text


def main() -> None:
    pairs = examples()
    rows, groups, right = [], [], []
    docs = parse([f"{condition} {main}" for condition, main, _ in pairs], "en")
    for (condition, _, nominal), doc in zip(pairs, docs, strict=True):
        words = read_words(doc, "en")
        mark_verbs(words)
        found = dict(candidates(words, 1, len(words), nominal))
        hits = [n for n, place in enumerate(found) if words[place].start == len(condition) + 1]
        if hits:
            groups.append(len(rows))
            right.append(len(rows) + hits[0])
            rows += ({feature: own.count(feature) for feature in own} for own in found.values())
    vectoriser = DictVectorizer()
    features = vectoriser.fit_transform(rows)
    sizes = np.diff([*groups, len(rows)])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        """That of a softmax over each sentence's candidates."""
        scores = features @ weights
        totals = np.logaddexp.reduceat(scores, groups)
        errors = np.exp(scores - np.repeat(totals, sizes))
        errors[right] -= 1
        value = totals.sum() - scores[right].sum() + PENALTY * weights @ weights / 2
        return value, features.T @ errors + PENALTY * weights

    fitted = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    named = zip(vectoriser.feature_names_, fitted, strict=True)
    lines = [f"{name}\t{weight:.2f}\n" for name, weight in named if abs(weight) >= SMALLEST_WEIGHT]
    WEIGHTS.write_text("".join(lines), "utf-8")
    print(f"{len(groups)} examples, {len(lines)} weights")
    record_training("clause_boundary")


if __name__ == "__main__":
    main()
