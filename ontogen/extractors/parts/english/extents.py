"""Finds where an English condition ends."""

from ontogen.extractors.parts.conditions.cues import Cue, leaves_condition
from ontogen.extractors.parts.conditions.occasions import opens_time
from ontogen.extractors.parts.english.boundary import main_clause_start
from ontogen.extractors.parts.english.predicates import is_inverted
from ontogen.extractors.parts.grammar.clauses import RELATIVES, REMARKS, SUBORDINATORS
from ontogen.extractors.parts.grammar.cues import CASES
from ontogen.extractors.parts.grammar.values import OPERATORS, TIMES
from ontogen.extractors.parts.grammar.verbs import USUALLY_COMMANDS, USUALLY_VERBS
from ontogen.extractors.parts.nouns import names_quantity
from ontogen.extractors.parts.words import (
    Words,
    binds,
    chunks,
    has_finite,
    opens_subclause,
    trimmed,
)
from ontogen.language.function_words import AND, JOINERS, OR, PARTICLES
from ontogen.language.modality import AUXILIARIES, BINDING, DO, MODALS
from ontogen.language.tokens import NOUNS
from ontogen.language.units import is_time


def is_imperative(words: Words) -> bool:
    first = next((word for word in words if word.is_word and word.pos != "ADV"), None)
    return first is not None and first.tag == "VB" and first.key not in AUXILIARIES


def leading_end(words: Words, cue: Cue, main: Words) -> int | None:
    start = cue.end
    # "If, at the start, the lid is open"
    if words[start].text == "," and not main:
        remark, *rest = chunks(words, start) or [(start, start)]
        if rest and not has_finite(words[slice(*remark)]):
            return leading_end(words, cue._replace(end=rest[0][0]), main)
    binding = _main_modal(words, cue)
    for place in range(start + 1, binding or len(words)):
        word = words[place]
        before = words[place - 1].key
        if word.low == "then" and not (word.depth or before in JOINERS or before in AUXILIARIES):
            return place
    pieces = chunks(words, start)
    if not pieces:
        return None
    if binding and is_inverted(words, binding):
        return binding
    if any(word.pos in (*NOUNS, "PRON") and not word.quantity for word in main[-2:]):
        # Between the subject and its verb: "The unit, when idle, shall".
        is_subject = main[-1].text != "," and main[0].pos != "ADP"
        if binding and (words[binding - 1].text == "," or (is_subject and binding < pieces[0][1])):
            return binding
        if not binding and (verb := next((a for a, _ in pieces[1:] if words[a].finite), None)):
            return verb
    lacks_comma = _lacks_comma(words[slice(*pieces[0])], cue)
    chosen = 0 if lacks_comma else _main_chunk(words, pieces, binding)
    if chosen:
        own = (n for n in range(chosen - 1, 0, -1) if _belongs_before(words[slice(*pieces[n])]))
        end = pieces[next(own, 0)][1]
        if words[pieces[chosen][0]].finite and end == pieces[chosen - 1][1] and chosen > 1:
            return pieces[0][1]
        return end
    if lacks_comma or binding or len(pieces) == 1:
        end = pieces[0][1] if lacks_comma or not binding else binding
        first = max((a for a, _ in pieces if a < end), default=start)
        return main_clause_start(words, start, range(first, end), cue.nominal)
    return pieces[0][1]


def _lacks_comma(first: Words, cue: Cue) -> bool:
    """Whether the words before the first comma hold the main clause's verb as well."""
    verbs = [n for n in range(len(first)) if _is_free_verb(first, n, 0)]
    modals = [n for n in verbs[0 if cue.nominal else 1 :] if first[n].low in ("will", "may")]
    earlier = first[verbs[0] : modals[0]] if modals else []
    return bool(modals) and not any(w.key in JOINERS or w.key in SUBORDINATORS for w in earlier)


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
            # In "than that used by it they shall" the verb has a subject of its own.
            return (
                words[place - 1].tag == "PRP"
                and words[place].key in BINDING
                and word is not words[place - 2]
            )
    return True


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
            return 0 if (shares_chunk and joined) or (joined and has_finite(before)) else number
        if number and not joined and chunk[0].key not in REMARKS and _is_clause(words, start, end):
            if chosen and not _lists_clauses(words, pieces, chosen, number):
                break
            chosen = number
    return chosen


def _is_clause(words: Words, start: int, end: int) -> bool:
    if words[start].key in SUBORDINATORS and words[start].pos not in ("DET", "PRON"):
        return False
    free = (_is_free_verb(words, place, start) for place in range(start, end))
    return any(free) or is_imperative(words[start:end])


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


def trailing_end(words: Words, start: int, main: Words) -> int:
    last = next((word for word in reversed(main) if word.is_word), main[-1])
    in_subject = not binds(main) and any(w.key in RELATIVES or w.tag == "VBD" for w in main)
    inserted = main[-1].text == "," and (
        last.key in AUXILIARIES or last.low in ("to", "that", "and")
    )
    # "Shall use, if available, the stored value"
    is_elliptic = words[start].pos == "ADJ" or words[start].is_participle
    inserted |= (
        main[-1].text == ","
        and is_elliptic
        and not has_finite(words[start : start + 5])
        and last.pos != "NOUN"
    )
    for place in range(start + 1, len(words)):
        word = words[place]
        if word.depth or word.quantity:
            continue
        # "Cases that are shown when a search ends shall be marked"
        if in_subject and word.key in BINDING and has_finite(words[start:place]):
            return place
        after_comma = words[place - 1].text in ",;"
        if (inserted and after_comma) or leaves_condition(words, place):
            return place
        if after_comma and last.low == "that" and _is_clause(words, place, len(words)):
            return place
        if (word.key in JOINERS or after_comma) and _resumes_main(words, start, place, main):
            return place
        # ", with the files deleted later", ", allowing the air to leave"
        adjunct = word.low == "with" or (word.tag == "VBG" and word.key not in REMARKS)
        if (
            after_comma
            and adjunct
            and has_finite(words[start:place])
            and not has_finite(words[place:])
        ):
            return place
    return len(words)


def _is_other_case(words: Words, start: int, joiner: int, main: Words) -> bool:
    """As in "... if A, or discard it if B" and "... if A and FALSE otherwise"."""
    after = words[joiner + 1]
    for place in range(joiner + 1, len(words)):
        word = words[place]
        if word.low == "otherwise":
            return place > joiner + 1 and not trimmed(words[place + 1 :])
        if word.key in CASES and word.low != "unless" and not word.depth:
            if words[place - 1].key in JOINERS or words[place - 1].low == "not":
                return False
            set_off = words[joiner - 1].text == "," or after.low == "to" or after.key in PARTICLES
            # "Shall be started when ... and stopped when ..."
            lone_verb = (after.pos == "VERB" or after.key in USUALLY_VERBS) and place <= joiner + 3
            # "The heater if ... or the cooler if ..."
            lone_noun = (
                after.pos == "DET" and place <= joiner + 4 and word.low == words[start - 1].low
            )
            return set_off or lone_noun or lone_verb
        # "Stops" cannot go on from "shall".
        may_be_main = word is after and (word.tag != "VBZ" or not binds(main))
        if word.key in JOINERS or (word.finite and not may_be_main):
            break
    return False


def _shares_modal(words: Words, start: int, joiner: int, main: Words) -> bool:
    """Whether a bare verb follows, which cannot go on from the condition's "is" or "opens"."""
    after, condition = words[joiner + 1], words[start:joiner]
    takes_bare_verb = any(word.tag in ("TO", "MD", "VBP") or word.key in DO for word in condition)
    is_bare = after.tag in ("VB", "VBP") or after.key in USUALLY_COMMANDS
    has_object = any(w.pos in ("DET", "PRON") or w.key in CASES for w in words[joiner + 2 :][:1])
    return is_bare and has_object and binds(main) and not takes_bare_verb


def is_deadline(words: Words, place: int) -> bool:
    """As in "when released [or] no later than 5 s after the start"."""
    found = TIMES.starting(words, place + (words[place].low in ("no", "not")))
    timed = any(w.quantity and is_time(w.quantity.unit) for w in words[place : place + 6])
    return found is not None and found[0] == "hasDeadline" and timed


def _resumes_main(words: Words, start: int, place: int, main: Words) -> bool:
    """Whether what follows a conjunction or a comma goes on with the main clause."""
    if words[place].key in RELATIVES or place + 1 == len(words):
        return False
    after = words[place + 1]
    if words[place].key in JOINERS and _is_other_case(words, start, place, main):
        return True
    if words[place].key in OR and is_deadline(words, place + 1):
        return True
    # "... and until it is set the lamp shall flash"
    if words[place].key in AND and after.key in CASES and binds(words[place:]):
        return True
    choices = [word.low for word in main if word.low in ("either", "or")]
    if words[place].low == "or" and words[place - 1].text == "," and choices[-1:] == ["either"]:
        return True
    if words[place].key in JOINERS and _shares_modal(words, start, place, main):
        return True
    if words[place].key in JOINERS and after.tag == "VB" and after.token.dep_ == "conj":
        return bool(after.token.head.idx <= main[-1].start)
    for word in words[place + 1 :]:
        if word.depth:
            continue
        if word.finite:
            repeats = word.key in MODALS and any(other.key == word.key for other in main)
            return word.key in BINDING or (repeats and words[place - 1].text == ",")
        if word.text in ",;" or word.key in JOINERS or opens_subclause(word):
            break
    return False


def _lists_more(words: Words, comma: int) -> bool:
    """Whether a comma stands in a list of nouns that runs to the end of the sentence."""
    rest = words[comma + 1 :]
    if any(word.finite or word.tag == "VB" for word in rest):
        return False
    return any(w.key in JOINERS for w in rest) and rest[0].pos in (*NOUNS, "DET", "ADJ", "CCONJ")


def _leaves_phrase(words: Words, start: int, place: int) -> bool:
    """Whether the parser attaches a phrase that starts here to the main clause."""
    token = words[place].token
    opens = token.dep_ in ("prep", "advcl", "agent") and words[place].low not in ("of", "without")
    bounds = names_quantity(words[place - 1]) and OPERATORS.starting(words, place)
    return opens and not bounds and token.head.idx < words[start - 1].start


def phrase_end(words: Words, start: int) -> int:
    """The end of a condition without a verb, inside or after the main clause."""
    for place in range(start + 1, len(words)):
        word, ahead = words[place], words[place + 1 : place + 8]
        if word.depth or word.quantity:
            continue
        if word.text == "," and _lists_more(words, place):
            continue
        if word.text in ",;:" or word.key in BINDING or leaves_condition(words, place):
            return place
        if opens_time(words, place) or _leaves_phrase(words, start, place):
            return place
        if (word.key in JOINERS or word.low == "to") and ahead and ahead[0].tag in ("VB", "MD"):
            return place
        if word.low in ("if", "when", "unless", "until", "while"):
            return place
        # "Shall check after each start that"
        if word.low == "that" and word.pos == "SCONJ" and words[start - 2].pos == "VERB":
            return place
    return len(words)
