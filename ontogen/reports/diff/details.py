"""Says what a change of wording means: for verbs, values, conditions, obligations and concepts."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import cycle
from string import ascii_uppercase

from ontogen.language.opposites import are_opposites, listed_poles
from ontogen.language.senses import content, sense
from ontogen.reports.diff.model import Detail
from ontogen.reports.statements import VALUE_ROLES, Junction, Provision, Statement

_OBLIGATIONS = {"ShallNot": "shall not", "ShouldNot": "should not", "NeedNot": "need not"}


def wording_details(old: Sequence[Provision], new: Sequence[Provision]) -> Iterator[Detail]:
    """Each side is one requirement, or the pieces of one."""
    before, after = clauses(old), clauses(new)
    yield from _opposites(before, after)
    yield from _changed("restriction", _restrictions(before), _restrictions(after))
    for role, aspect in VALUE_ROLES.items():
        yield from _changed(aspect, _values(before, role), _values(after, role))
    yield from _changed("condition", _preconditions(before), _preconditions(after))
    logic = _logic(old), _logic(new)
    if all(logic) and logic[0] != logic[1]:
        yield Detail("logic", *logic)
    if (were := _obligations(before)) != (are := _obligations(after)):
        yield Detail("obligation", ", ".join(sorted(were)), ", ".join(sorted(are)))


def clauses(provisions: Sequence[Provision]) -> list[Statement]:
    return [
        s for provision in provisions for s in (*provision.preconditions, *provision.statements)
    ]


def set_details(aspect: str, old: Collection[str], new: Collection[str]) -> Iterator[Detail]:
    if set(old) != set(new):
        gone, came = sorted({*old} - {*new}), sorted({*new} - {*old})
        yield Detail(aspect, ", ".join(gone), ", ".join(came))


def _changed(
    aspect: str, old: Mapping[Hashable, str], new: Mapping[Hashable, str]
) -> Iterator[Detail]:
    """Both map a meaning to its words. As many gone as came are taken for replacements."""
    gone = [words for meaning, words in old.items() if meaning not in new]
    came = [words for meaning, words in new.items() if meaning not in old]
    if len(gone) == len(came):
        yield from (Detail(aspect, *pair) for pair in zip(gone, came, strict=True))
    else:
        yield from (Detail(aspect, words, "") for words in gone)
        yield from (Detail(aspect, "", words) for words in came)


def _opposites(before: list[Statement], after: list[Statement]) -> Iterator[Detail]:
    old, new = _doings(before), _doings(after)
    gone, came = [key for key in old if key not in new], [key for key in new if key not in old]
    language = after[0].language if after else "en"
    for was in gone:
        fitting = (key for key in came if are_opposites(was[0], key[0], language))
        if now := max(fitting, key=lambda key: len(key[1] & was[1]), default=None):
            came.remove(now)
            yield Detail("opposite", old[was], new[now])


def _doings(statements: list[Statement]) -> dict[tuple[str, frozenset[str]], str]:
    """Each verb and state as written, by its sense and the thing that it is said of."""
    found: dict[tuple[str, frozenset[str]], str] = {}
    for outer in statements:
        for statement in filter(None, (outer, outer.embedded)):
            language, thing = statement.language, statement.object or statement.actor
            about = frozenset(content(thing.lemmas if thing else (), language))
            others = (
                *(lemma for detail in statement.details for lemma in detail.lemmas),
                *(value.symbol for value in statement.values),
            )
            states = [word for word in others if listed_poles(sense(word, language), language)]
            found |= {(sense(w, language), about): w for w in (statement.verb, *states) if w}
    return found


def _restrictions(statements: list[Statement]) -> dict[Hashable, str]:
    """What each "only" is about."""
    found: dict[Hashable, str] = {}
    for statement in statements:
        only = "nur" if statement.language == "de" else "only"
        if statement.kind == "Precondition" and statement.meaning == "only if":
            found["if"] = f"{only} {'wenn' if statement.language == 'de' else 'if'}"
        elif "only" in statement.restrictions and (statement.restricted_to or "if" not in found):
            about = statement.restricted_to
            found[content(about, statement.language)] = " ".join((only, *about))
    return found


def _values(statements: list[Statement], role: str) -> dict[Hashable, str]:
    """The meaning is in SI units, so 200 ms rewritten as 0.2 s is no change."""
    return {
        (
            value.subject and frozenset(content(value.subject.lemmas, statement.language)),
            *(value.operator, value.si, value.si_upper, value.dimension),
            *(value.tolerance, value.symbol),
        ): str(value)
        for statement in statements
        for value in statement.values
        if value.role == role and (role != "hasComparison" or value.number is not None)
    }


def _preconditions(statements: list[Statement]) -> dict[Hashable, str]:
    """Numbers are left out of the meaning, since a change of theirs is reported by itself."""
    found: dict[Hashable, str] = {}
    for given in (statement for statement in statements if statement.kind == "Precondition"):
        compares = any(value.number is not None for value in given.values)
        words = given._replace(verb="").lemmas if compares else given.lemmas
        symbols = tuple((v.operator, v.symbol.casefold()) for v in given.values if v.symbol)
        meaning = (
            *(given.meaning.removeprefix("only "), given.negated, given.negative and not compares),
            *(frozenset(content(words, given.language)), symbols, given.unread),
        )
        found[meaning] = " ".join([given.cue or given.meaning, *given.text.split()])
    return found


def _logic(provisions: Sequence[Provision]) -> str:
    """The and/or trees, with a letter for each precondition: "A and (B or C)"."""
    letters = dict(zip((s for p in provisions for s in p.preconditions), cycle(ascii_uppercase)))

    def formula(node: Junction | Statement, nested: bool = False) -> str:
        if isinstance(node, Statement):
            return letters[node]
        joiner = " and " if node.kind == "AllOf" else " or "
        joined = joiner.join(formula(operand, nested=True) for operand in node.operands)
        return f"({joined})" if nested else joined

    roots = [provision.logic for provision in provisions if provision.logic]
    has_junction = any(isinstance(root, Junction) for root in roots)
    return "; ".join(map(formula, roots)) if has_junction or len(roots) == 1 else ""


def _obligations(statements: list[Statement]) -> set[str]:
    """A plain statement has its "not" in no obligation."""
    return {
        _OBLIGATIONS.get(s.obligation) or s.obligation.lower() + (" not" if s.negative else "")
        for s in statements
        if s.obligation
    }
