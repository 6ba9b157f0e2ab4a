"""Finds where a condition ends."""

from ontogen.extractors.parts.cues import Cue, cue_at
from ontogen.extractors.parts.grammar.clauses import (
    DEFINING,
    EXPLANATIONS,
    JOINERS,
    OTHERWISE,
    REASONS,
    RELATIVES,
    REMARKS,
    SUBORDINATORS,
    THEN,
)
from ontogen.extractors.parts.grammar.cues import NESTING
from ontogen.extractors.parts.grammar.values import OPERATORS, TIMES
from ontogen.extractors.parts.grammar.verbs import AUXILIARIES, BINDING, MODALS
from ontogen.extractors.parts.phrases import noun_phrase
from ontogen.extractors.parts.words import NOUNS, VERBS, Word, Words, chunks, has_finite


def condition_end(words: Words, place: int, cue: Cue, main: Words) -> int | None:
    """`main` are the main clause's words so far. None if no main clause is left."""
    if depth := words[place].depth:
        return (
            next((n for n in range(place, len(words)) if words[n].text == ")"), None)
            if depth == 1
            else None
        )
    german = words[place].german
    if any(word.item for word in words[cue.end : chunks(words, place)[0][1] + 2]):
        return _list_end(words, cue.end)
    if has_finite(main) or _is_imperative(main):
        if cue.nominal:
            return _phrase_end(words, cue.end)
        return (_german_trailing if german else _english_trailing)(words, cue.end, main)
    if german:
        return _german_leading(words, cue, main)
    end = _english_leading(words, cue, main)
    if end is None and any(word.pos == "VERB" or not cue.nominal for word in main):
        return _english_trailing(words, cue.end, main)
    return end


def _list_end(words: Words, start: int) -> int:
    """The main clause may follow the last item."""
    last = max(place for place, word in enumerate(words) if word.item)
    for place in range(max(start, last), len(words)):
        opens = words[place].new_line or words[place - 1].text == "," or words[place].low == "then"
        if opens and (words[place].key in THEN or words[place].key in BINDING):
            return place
    if has_finite(words[: start - 1]) or words[last].german:
        return len(words)
    return _english_leading(words, Cue("", "if", last), []) or len(words)


def _is_imperative(words: Words) -> bool:
    first = next((word for word in words if word.is_word and word.pos != "ADV"), None)
    return first is not None and first.tag == "VB" and first.key not in AUXILIARIES


def _english_leading(words: Words, cue: Cue, main: Words) -> int | None:
    start = cue.end
    binding = _main_modal(words, cue)
    for place in range(start + 1, binding or len(words)):
        word = words[place]
        if word.low == "then" and not word.depth and words[place - 1].key not in JOINERS:
            if words[place - 1].text == "," or words[place - 1].key not in AUXILIARIES:
                return place
    pieces = chunks(words, start)
    if not pieces:
        return None
    if main and any(word.pos in (*NOUNS, "PRON") for word in main[-2:]):
        # Between the subject and its verb: "The unit, when idle, shall".
        if binding and (main[-1].text != "," or words[binding - 1].text == ","):
            return binding
        if not binding and (verb := next((a for a, _ in pieces[1:] if words[a].finite), None)):
            return verb
    chosen = _main_chunk(words, pieces, binding)
    if chosen:
        own = (n for n in range(chosen - 1, 0, -1) if _belongs_before(words[slice(*pieces[n])]))
        end = pieces[next(own, 0)][1]
        if words[pieces[chosen][0]].finite and end == pieces[chosen - 1][1] and chosen > 1:
            return pieces[0][1]
        return end
    verbs = [n for n in range(start, len(words)) if _is_free_verb(words, n, start)]
    if not cue.nominal and len(verbs) > 1:
        verbs = [n for n in verbs[1:] if not _is_conjunct(words, n, verbs)] or verbs[-1:]
    verb = binding or next(iter(verbs), None)
    if verb is not None and (binding or len(pieces) == 1):
        return _subject_start(words, start, verb)
    return pieces[0][1] if len(pieces) > 1 else None


def _main_modal(words: Words, cue: Cue) -> int | None:
    """The first "shall" or the like that is not the condition's own verb."""
    modals = [
        place
        for place in range(cue.end + 1, len(words))
        if words[place].key in BINDING and _is_free_verb(words, place, cue.end)
    ]
    if not modals:
        return None
    before = words[cue.end : modals[0]]
    own = not cue.nominal and not any(w.finite or w.text == "," or w.low == "then" for w in before)
    if own and any(has_finite(words[a:b]) for a, b in chunks(words, modals[0])[1:]):
        return modals[1] if len(modals) > 1 else None
    return modals[0]


def _is_free_verb(words: Words, place: int, start: int) -> bool:
    """A finite verb that is not that of a relative clause or the like."""
    if not words[place].finite or words[place].depth:
        return False
    for word in reversed(words[start:place]):
        if word.depth:
            continue
        if word.finite or word.text == "," or word.low == "then":
            break
        if word.key in RELATIVES and word.pos != "DET":
            return False
    return True


def _is_conjunct(words: Words, place: int, verbs: list[int]) -> bool:
    return any(word.key in JOINERS for word in words[verbs[verbs.index(place) - 1] : place])


def _main_chunk(words: Words, pieces: list[tuple[int, int]], binding: int | None) -> int:
    """Which stretch between commas holds the main verb; 0 if the condition's own does."""
    chosen = 0
    for number, (start, end) in enumerate(pieces):
        chunk = words[start:end]
        joined = chunk[0].key in JOINERS
        if binding and start <= binding < end:
            if chosen and (joined or not _lists_clauses(words, pieces, chosen, number)):
                return chosen
            before = words[pieces[number - 1][0] : binding] if number else []
            shares_chunk = any(_is_free_verb(words, n, start) for n in range(start, binding))
            return 0 if shares_chunk and joined or (joined and has_finite(before)) else number
        if number and not joined and chunk[0].key not in REMARKS and _is_clause(words, start, end):
            if chosen and not _lists_clauses(words, pieces, chosen, number):
                break
            chosen = number
    return chosen


def _is_clause(words: Words, start: int, end: int) -> bool:
    if words[start].key in SUBORDINATORS and words[start].pos not in ("DET", "PRON"):
        return False
    free = (_is_free_verb(words, place, start) for place in range(start, end))
    return any(free) or _is_imperative(words[start:end])


def _lists_clauses(words: Words, pieces: list[tuple[int, int]], first: int, later: int) -> bool:
    """Whether the clauses before chunk `later` are a list: "if A, B and C, then D"."""
    between = words[pieces[first][0] : pieces[later][0]]
    if any(word.key in MODALS or word.low in ("if", "when") for word in between):
        return False
    if words[pieces[first][0]].finite:
        return True
    return words[pieces[later][0]].key not in JOINERS and (
        any(word.key in JOINERS for word in between)
        or any(word.key in BINDING for word in words[slice(*pieces[later])])
    )


def _belongs_before(chunk: Words) -> bool:
    """Whether a stretch between the condition and the main clause is the condition's."""
    first = chunk[0]
    if first.key in JOINERS or first.key in REMARKS or first.key in SUBORDINATORS:
        return True
    return has_finite(chunk) or (first.pos != "ADP" and any(w.key in JOINERS for w in chunk))


def _subject_start(words: Words, start: int, verb: int) -> int | None:
    """Where the subject of `verb` starts, when no comma tells."""
    earliest = next(
        (
            n
            for n in range(verb - 1, start, -1)
            if words[n].finite and not words[n].depth and _is_free_verb(words, n, start)
        ),
        start,
    )
    for place in range(verb - 1, earliest, -1):
        word, before = words[place], words[place - 1]
        opens = word.tag in ("DT", "PRP", "PRP$", "EX") and word.low != "that"
        governed = before.tag in ("IN", "TO", "CC", "DT", "PDT", "VBG") and before.low not in (
            "on",
            "off",
        )
        if (
            opens
            and not word.depth
            and not governed
            and not (before.finite and before.key in AUXILIARIES)
        ):
            return place
    head = words[verb].token.head if words[verb].token.dep_.startswith("aux") else words[verb].token
    edges = [child.left_edge.idx for child in head.lefts if child.dep_.startswith("nsubj")]
    for place in range(earliest + 1, verb):
        if words[place].start in edges:
            return place
    place = verb - 1
    while place - 1 > earliest + (earliest > start) and words[place - 1].pos in (*NOUNS, "ADJ"):
        place -= 1
    return place if place > start else None


def _english_trailing(words: Words, start: int, main: Words) -> int:
    said = [word for word in main if word.is_word]
    inserted = main[-1].text == "," and (
        said[-1].key in AUXILIARIES or said[-1].low in ("to", "that")
    )
    for place in range(start + 1, len(words)):
        word = words[place]
        if word.depth or word.quantity:
            continue
        after_comma = words[place - 1].text in ",;"
        if (inserted and after_comma) or _leaves_condition(words, place):
            return place
        if after_comma and said[-1].low == "that" and _is_clause(words, place, len(words)):
            return place
        if word.key in JOINERS or after_comma:
            rest = words[place + 1 : chunks(words, place)[0][1]]
            verb = next((w for w in rest if w.finite and not w.depth), None)
            nearest = not any(w.key in JOINERS for w in rest[: rest.index(verb)]) if verb else False
            repeats = (
                verb and verb.key in MODALS and after_comma and any(w.key == verb.key for w in main)
            )
            if verb and (verb.key in BINDING or repeats) and nearest and word.key not in RELATIVES:
                if not any(w.key in SUBORDINATORS for w in rest[: rest.index(verb)]):
                    return place
            if word.key in JOINERS and rest and rest[0].tag == "VB" and _continues(rest[0], main):
                return place
    return len(words)


def _continues(verb: Word, main: Words) -> bool:
    return verb.token.dep_ == "conj" and verb.token.head.idx <= main[-1].start


def _leaves_condition(words: Words, place: int) -> bool:
    before = words[place - 1]
    if OTHERWISE.starting(words, place):
        return before.text in ",;" or before.key in JOINERS or words[place].low == "else"
    if before.text == "," and EXPLANATIONS.starting(words, place):
        return True
    return REASONS.starting(words, place) is not None and (not before.german or before.text == ",")


def _german_leading(words: Words, cue: Cue, main: Words) -> int | None:
    if cue.nominal:
        if main:
            return None
        for start, end in chunks(words, cue.end):
            if start > cue.end and is_german_subclause(words[start:end]):
                continue
            for place in range(start, end):
                if words[place].finite and words[place].is_word and not words[place].depth:
                    return None if words[place].key in DEFINING else place
        return None
    pieces = chunks(words, cue.end)
    for number, (start, end) in enumerate(pieces):
        for place in range(start + 1, end):
            word, before = words[place], words[place - 1]
            second = word.finite and before.finite and word.key in AUXILIARIES and place + 2 < end
            if cue.text and not word.depth and (second or (word.low == "dann" and before.finite)):
                return place
        first = words[start]
        if number and (first.key in THEN and first.low != "so" or _opens_main(words[start:end])):
            later_then = (
                n
                for n, _ in pieces[number + 1 :]
                if words[n].key in THEN and words[n + 1 :] and words[n + 1].finite
            )
            return start if cue.text or first.key in BINDING | THEN else next(later_then, start)
    if main:
        return _german_trailing(words, cue.end, main)
    return pieces[0][1] if len(pieces) > 1 else None


def _opens_main(chunk: Words) -> bool:
    verb = chunk[1] if chunk[0].key in THEN and len(chunk) > 1 else chunk[0]
    return verb.is_word and (verb.finite or (verb.pos in VERBS and not verb.is_participle))


def is_german_subclause(chunk: Words) -> bool:
    """Whether a stretch after a comma is a relative or another subordinate clause."""
    said = [word for word in chunk if word.is_word and not word.depth]
    if not said:
        return False
    opener = (
        said[1]
        if said[0].pos == "ADP" and said[0].key not in SUBORDINATORS and said[1:]
        else said[0]
    )
    if opener.key in SUBORDINATORS or (opener.low == "so" and said[1:] and said[1].low == "dass"):
        return True
    if opener.key not in RELATIVES:
        return False
    return opener.tag.startswith(("PREL", "PW")) or (said[-1].finite and len(said) > 1)


def _german_trailing(words: Words, start: int, main: Words) -> int:
    pieces = chunks(words, start)
    if not pieces:
        return len(words)
    said = [word for word in main if word.is_word]
    unfinished = any(word.key in MODALS for word in said) and said[-1].pos not in VERBS
    unfinished |= said[-1].finite and said[-1].key in AUXILIARIES
    complete = False
    for number, (first, end) in enumerate(pieces):
        chunk = [word for word in words[first:end] if word.is_word and not word.depth]
        if number and _leaves_condition(words, first):
            return first
        if number and complete and chunk and not is_german_subclause(chunk):
            verbs = [n for n, word in enumerate(chunk) if word.finite]
            verb_last = bool(verbs) and all(
                n + 1 == len(chunk)
                or chunk[n + 1].key in JOINERS
                or chunk[n + 1].low in ("als", "wie")
                for n in verbs
            )
            zu_clause = any(word.tag in ("PTKZU", "VVIZU") for word in chunk[-2:])
            if unfinished or not (verb_last or zu_clause or not verbs and has_finite(words[end:])):
                return first
        if number == 0 or not is_german_subclause(chunk):
            complete = (
                any(word.finite or word.pos in VERBS for word in chunk[-1:])
                or has_finite(chunk)
                or len(chunk) == 1
            )
    return len(words)


def _phrase_end(words: Words, start: int) -> int:
    """The end of a condition without a verb inside or after the main clause."""
    if not words[start].german:
        for place in range(start + 1, len(words)):
            word = words[place]
            if word.depth or word.quantity:
                continue
            verb_follows = place + 1 < len(words) and words[place + 1].tag in ("VB", "MD")
            timed = TIMES.starting(words, place) and any(
                w.quantity and w.quantity.unit for w in words[place + 1 : place + 5]
            )
            if (
                word.text in ",;:"
                or timed
                or _leaves_condition(words, place)
                or word.key in BINDING
            ):
                return place
            if (word.key in JOINERS or word.low == "to") and verb_follows:
                return place
            if word.key in JOINERS and any(w.key in BINDING for w in words[place : place + 8]):
                return place
            if word.low in ("if", "when", "unless", "until", "while"):
                return place
        return len(words)
    end = start
    while end < len(words) and not words[end].finite:
        if quantity := words[end].quantity:
            while end < len(words) and words[end].quantity is quantity:
                end += 1
        if end == start or not (quantity and quantity.unit):
            skipped = next((n for n in range(end, len(words)) if words[n].pos != "ADV"), end)
            found = noun_phrase(words, skipped)
            if found is None:
                break
            end = found[1]
        link = end + (end < len(words) and words[end].low in ("von", "zwischen"))
        operator = OPERATORS.starting(words, link)
        link = operator[1] if operator else link
        if link == end or link >= len(words):
            break
        if not (words[link].quantity or words[end].low == "von") or TIMES.starting(words, end):
            break
        end = link
    return end


def nested_cue(words: Words, start: int, end: int) -> tuple[int, Cue] | None:
    """A further cue inside a condition: "if A while B", "wenn A oder wenn B"."""
    for place in range(start + 1, end - 1):
        cue = cue_at(words, place, leading=False)
        if cue is None or words[place].depth or cue.end >= end:
            continue
        joined = words[place - 1].key in JOINERS
        if (
            joined
            and has_finite(words[start:place])
            or words[place - 1].text == ","
            and not cue.nominal
        ):
            return place, cue
        if joined or (
            not cue.nominal and cue.meaning in NESTING and has_finite(words[cue.end : end])
        ):
            return place, cue
    return None
