"""Finds where a condition ends."""

from ontogen.extractors.parts.conditions.cues import Cue, cue_at
from ontogen.extractors.parts.english import extents as english
from ontogen.extractors.parts.german import extents as german
from ontogen.extractors.parts.grammar.clauses import THEN
from ontogen.extractors.parts.grammar.cues import NESTING
from ontogen.extractors.parts.words import Words, chunks, has_finite
from ontogen.language.function_words import JOINERS
from ontogen.language.modality import BINDING

_ENGLISH = (english.leading_end, english.phrase_end, english.trailing_end)
_GERMAN = (german.leading_end, german.phrase_end, german.trailing_end)


def condition_end(words: Words, place: int, cue: Cue, main: Words) -> int | None:
    """`main` are the main clause's words so far. None if no main clause is left."""
    if words[place].depth:
        closers = (n for n in range(place, len(words)) if words[n].text == ")")
        return next((n for n in closers if words[n].depth == 1), None)
    # In "if A the unit shall: ..." the list belongs to the main clause.
    opening = words[cue.end : chunks(words, place)[0][1] + 2]
    first = next((word for word in opening if word.item or word.key in BINDING), None)
    if first and first.item:
        return _list_end(words, cue.end)
    leading_end, phrase_end, trailing_end = _GERMAN if words[place].german else _ENGLISH
    if not (has_finite(main) or english.is_imperative(main)):
        end = leading_end(words, cue, main)
    elif cue.nominal:
        end = phrase_end(words, cue.end)
    else:
        end = trailing_end(words, cue.end, main)
    # The tagger may have missed the main clause's verb.
    if end is None and main and not cue.nominal:
        end = trailing_end(words, cue.end, main)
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
    return english.leading_end(words, Cue("", "if", last), []) or len(words)


def nested_cue(words: Words, start: int, end: int) -> tuple[int, Cue] | None:
    """A further cue inside a condition: "if A while B", "wenn A oder wenn B"."""
    for place in range(start + 1, end - 1):
        cue = None if words[place].depth else cue_at(words, place, leading=False)
        if cue is None or cue.end >= end:
            continue
        before = words[place - 1]
        if before.key in JOINERS:
            return place, cue
        nests = cue.meaning in NESTING and has_finite(words[cue.end : end])
        if not cue.nominal and (nests or before.text == ","):
            return place, cue
    return None
