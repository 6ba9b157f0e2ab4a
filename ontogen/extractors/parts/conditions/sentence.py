"""Reads a sentence as branches: conditions, and the main clauses that depend on them."""

from itertools import takewhile

from ontogen.extractors.parts.clauses.splitting import statements
from ontogen.extractors.parts.conditions.attachment import is_condition
from ontogen.extractors.parts.conditions.branch import Branch, Protasis
from ontogen.extractors.parts.conditions.cues import Cue, cue_at
from ontogen.extractors.parts.conditions.escapes import is_escape
from ontogen.extractors.parts.conditions.extents import condition_end, nested_cue
from ontogen.extractors.parts.conditions.lists import pieces
from ontogen.extractors.parts.conditions.sharing import (
    shared_opening,
    stands_alone,
    states_something,
    subject_and_verb,
)
from ontogen.extractors.parts.english.extents import is_deadline
from ontogen.extractors.parts.grammar.clauses import (
    CONNECTIVES,
    OTHERWISE,
    PLACEHOLDERS,
    REASONS,
    THEN,
)
from ontogen.extractors.parts.grammar.cues import CASES, ONLY
from ontogen.extractors.parts.nouns import names_quantity
from ontogen.extractors.parts.words import Words, binds, has_finite, opens_subclause, trimmed
from ontogen.language.function_words import AND, JOINERS, OR, PARTICLES
from ontogen.language.modality import BINDING, MODALS
from ontogen.language.parsed import Word
from ontogen.language.sentences import announces, points_ahead
from ontogen.language.tokens import NOUNS, VERBS


class SentenceReader:
    """Goes through a sentence once, and deals its words out to conditions and main clauses."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.branches: list[Branch] = []
        self.branch = Branch()
        self.main: list[Word] = []
        self.start = 0
        self.in_reason = False

    def read(self) -> list[Branch]:
        place = 0
        while place < len(self.words):
            if self.words[place].item and (self._read_announced(place) or self._read_items(place)):
                return self.branches
            after = self._skip_opening(place) or self._otherwise(place) or self._condition(place)
            if after is None:
                self._take(place)
            place = after or place + 1
        self._close(len(self.words))
        return self.branches

    def _take(self, place: int) -> None:
        word = self.words[place]
        if word.text in ",;" and not word.depth:
            self.in_reason = False
        elif REASONS.starting(self.words, place) and not word.depth:
            self.in_reason = not word.german or self.words[place - 1].text == ","
        if self.main or trimmed([word]):
            self.main.append(word)

    def _close(self, end: int) -> None:
        branch = self.branch
        branch.words = list(dict.fromkeys([*branch.words, *trimmed(self.words[self.start : end])]))
        if main := trimmed(_bare(self.main) if branch.protases else self.main):
            branch.mains.append(main)
        elif branch.words:
            branch.protases, branch.mains, branch.otherwise = [], [branch.words], ""
        if branch.mains and branch.words:
            self.branches.append(branch)
        self.branch, self.main, self.start, self.in_reason = Branch(), [], end, False

    def _skip_opening(self, place: int) -> int | None:
        """Pass over "then", and over "however" before a condition."""
        words = self.words
        follows_condition = self.branch.protases and not has_finite(self.main)
        if (
            follows_condition
            and words[place].key in THEN
            and (not self.main or words[place - 1].text == ",")
        ):
            return place + 1
        if self.main:
            return None
        if found := CONNECTIVES.starting(words, place):
            after = found[1] + (found[1] < len(words) and words[found[1]].text == ",")
            if (
                after < len(words)
                and not words[after].german
                and cue_at(words, after, leading=True)
            ):
                return after
        return None

    def _otherwise(self, place: int) -> int | None:
        found = OTHERWISE.starting(self.words, place)
        if found is None or self.words[place].depth or is_escape(self.words, max(place - 1, 0)):
            return None
        if not trimmed(self.words[found[1] :]):
            return self._closing_branch(place)
        before = self.words[place - 1]
        if place > self.start:
            has_clause = before.text in ",;" and has_finite(self.words[place:])
            set_off = (
                before.text in ",;"
                or before.low in ("and", "und")
                or self.words[place].text in ("else", "Else", "ELSE", "SONST")
            )
            if not set_off and (
                before.key in MODALS or (before.german and has_finite(self.main[-3:]))
            ):
                return self._inner_branch(place, found[1])
            if not (set_off and trimmed(self.main) and (self.branch.protases or has_clause)):
                return None
            self._close(place)
        self.branch.otherwise = " ".join(word.low for word in self.words[place : found[1]])
        return found[1]

    def _inner_branch(self, place: int, end: int) -> int | None:
        """As in "... if A, and shall otherwise stop" and "Sie muss sonst anhalten"."""
        main = self.main
        if self.branch.protases:
            joiners = [n for n, word in enumerate(main) if word.key in JOINERS]
            if not joiners or main[joiners[-1]].place < self.branch.protases[-1].words[-1].place:
                return None
            self.main, own = main[: joiners[-1]], main[joiners[-1] + 1 :]
            shared = shared_opening(self.main, own[0]) if own[0].finite else []
            self._start_with(self.words.index(own[0]), shared)
            self.main += own
        self.branch.otherwise = self.words[place].low
        return end

    def _closing_branch(self, place: int) -> int | None:
        """As in "... and FALSE otherwise"."""
        if not self.branches or self.branch.protases or not self.main:
            return None
        self.branch.otherwise = self.words[place].low
        return place + 1

    def _condition(self, place: int) -> int | None:
        words = self.words
        only = words[place].key in ONLY and not self.main and place + 1 < len(words)
        at = place + only
        leading = self._is_leading(place)
        cue = None if self.in_reason else cue_at(words, at, leading)
        if cue is None or not (leading or is_condition(words, at, cue, self.main)):
            return None
        if self._is_else_branch(at, cue):
            self._close(at)
            self.branch.otherwise = cue.text
            return cue.end
        if self._starts_anew(at, cue):
            self._close(at)
        elif self._is_second_case(cue):
            self._start_with(at, subject_and_verb(self.main))
        # The list of "in the following cases" comes after the rest of the statement.
        if announces(words[at : cue.end]) and any(word.item for word in words[cue.end :]):
            self.branch.protases.append(Protasis(cue, words[at : cue.end]))
            return cue.end
        end = condition_end(words, at, cue, self.main)
        if end is None or not trimmed(words[cue.end : end]):
            return None
        if not (leading or words[at].depth):
            self._leave_earlier_statements(words[cue.end : end])
        if cue.meaning in ("if", "while") and (only or _is_restricted(self.main)):
            cue = cue._replace(meaning="only if")
            if self.main and self.main[-1].key in ONLY:
                del self.main[-1]
        if not (cue.text or cue.nominal):
            words[at].finite = True
        self._add_protases(cue, end, alternative=words[place - 1].key in OR)
        if words[at].depth:
            del self.main[-1:]
            return end + 1
        return self._next_statement(end)

    def _leave_earlier_statements(self, condition: Words) -> None:
        """A trailing condition governs only the last statement in "A shall run, and B shall stop if
        C", and where the statements before have had a condition on the same quantity."""
        main, protases = self.main, self.branch.protases
        if not any(word.key in AND for word in main):
            return
        *earlier, last = statements(trimmed(main))
        start = main.index(last[0])
        if not earlier:
            return
        has_subject = has_finite(last) and not last[0].finite
        leading = [word for p in protases for word in p.words if word.place < main[0].place]
        rivals = not _quantities(leading).isdisjoint(_quantities(condition))
        if rivals or (has_subject and main[start - 2].text == ","):
            self.main = main[:start]
            shared = [] if has_subject else shared_opening(self.main, last[0])
            self._start_with(self.words.index(last[0]), shared)
            self.main += main[start:]
            self.branch.protases = [] if rivals else list(protases)

    def _is_leading(self, place: int) -> bool:
        if not self.words[place].german:
            return not self.main or (self.main[-1].text == "," and not has_finite(self.main))
        # What follows a leading condition is the main clause, though its verb is first.
        return not self.main and (not self.branch.protases or self.words[place - 1].key in JOINERS)

    def _add_protases(self, cue: Cue, end: int, alternative: bool) -> None:
        first = len(self.branch.protases)
        while True:
            inner = nested_cue(self.words, cue.end, end)
            if body := trimmed(self.words[cue.end : inner[0] if inner else end]):
                self.branch.protases.append(Protasis(cue, body, alternative))
            if inner is None:
                break
            # "Bei Regen und bei Nebel" names two occasions, of which one is enough.
            repeated = cue.nominal and inner[1].nominal and cue.meaning == inner[1].meaning
            alternative, cue = repeated or self.words[inner[0] - 1].key in OR, inner[1]
        # In "when A, when B or when C" the comma means "or" too.
        protases = self.branch.protases
        for place in range(len(protases) - 2, first, -1):
            if protases[place + 1].alternative and protases[place].cue.text == cue.text:
                protases[place] = protases[place]._replace(alternative=True)

    def _starts_anew(self, place: int, cue: Cue) -> bool:
        """Whether a second statement opens here: "..., and if B, the unit shall"."""
        if not has_finite(self.main) or cue.nominal:
            return False
        last = self.main[-1]
        lacks_stop = self.words[place].text.istitle() and binds(self.words[place:])
        if not (last.key in JOINERS or last.text in ",;" or lacks_stop):
            return False
        end = condition_end(self.words, place, cue, [])
        rest = self.words[end:] if end else []
        if not has_finite(rest):
            return False
        if last.text == ",":
            first = rest[rest[0].text == ","]
            new_subject = first.pos in ("DET", "PRON", *NOUNS) or first.key in THEN
            new_subject &= first is not rest[0] or (binds(self.main) and binds(rest))
            return new_subject and not last.german and any(w.key in MODALS for w in rest)
        return True

    def _next_statement(self, end: int) -> int:
        """After a trailing condition, start the statement that it does not govern, if any."""
        joiner = next((n for n in range(end, len(self.words)) if self.words[n].is_word), None)
        if joiner is None or not has_finite(self.main):
            return end
        if self.words[joiner].key not in JOINERS:
            # A comma where a full stop belongs
            whole = self.words[joiner].pos in ("DET", "PRON") and self.main[-1].is_word
            if (
                whole
                and not self.words[joiner].german
                and binds(self.main)
                and binds(self.words[joiner:])
            ):
                self._close(end)
            return end
        rest = self.words[joiner + 1 :]
        if not rest or OTHERWISE.starting(rest, 0) or cue_at(rest, 0, leading=False):
            return end
        if is_deadline(rest, 0):
            self._start_with(end, self.main)
            return joiner + 1
        own = list(takewhile(lambda w: not (opens_subclause(w) or w.key in CASES), rest))
        has_subject = has_finite(own) and not rest[0].finite
        has_case = any(word.key in CASES and not word.depth for word in rest)
        if not (has_subject or has_case):
            return end
        shared = [] if has_subject else shared_opening(self.main, rest[0])
        self._start_with(end, shared)
        return joiner + 1

    def _start_with(self, place: int, shared: Words) -> None:
        """Start a branch that shares its first words with the one before."""
        self._close(place)
        self.main, self.branch.words = list(shared), list(shared)

    def _is_else_branch(self, place: int, cue: Cue) -> bool:
        """As in "... except in a fire, when they shall open"."""
        excepts = self.branch.protases and self.branch.protases[-1].cue.meaning == "unless"
        follows = self.words[place - 1].text == "," and cue.text in ("when", "where")
        return bool(excepts and follows and binds(self.main) and binds(self.words[place:]))

    def _is_second_case(self, cue: Cue) -> bool:
        """As in "muss bei Frost einschalten und bei Hitze ausschalten"."""
        if not (cue.nominal and self.branch.protases and has_finite(self.main) and self.main[2:]):
            return False
        before, last = self.main[-2:]
        return last.key in AND and last.german and (before.pos in VERBS or before.key in PARTICLES)

    def _read_announced(self, place: int) -> bool:
        """In "If one of the following holds, the unit shall stop: ..." the items are conditions."""
        protases, lead = self.branch.protases, trimmed(self.main)
        if not (protases and lead) or points_ahead(lead) or lead[-1].key in BINDING:
            return False
        last = protases[-1]
        if not announces(last.words) or any(word.item for word in last.words):
            return False
        protases[-1] = last._replace(words=[*last.words, *self.words[place:]])
        self._close(len(self.words))
        return True

    def _read_items(self, place: int) -> bool:
        """Read the items of a list one by one, unless they are names of things or alternatives."""
        bounds = [n for n in range(place, len(self.words)) if self.words[n].item]
        items, lead = list(filter(None, pieces(self.words, bounds))), trimmed(self.main)
        if placeholder := PLACEHOLDERS.ending(lead, len(lead)):
            lead = lead[: placeholder[1]]
        for word in self.words[place:]:
            word.item = ""
        alternatives = any(self.words[n - 1].key in OR for n in bounds[1:])
        if alternatives or not items or not all(states_something(item, lead) for item in items):
            return False
        shared = self.branch
        opening = trimmed(self.words[self.start : place])
        shared.words = list(opening)
        if lead and all(map(stands_alone, items)):
            shared.mains.append(lead)
        nested = []
        for item in items:
            for branch in SentenceReader(item if stands_alone(item) else [*lead, *item]).read():
                if branch.protases or branch.otherwise:
                    branch.protases[:0] = [] if branch.otherwise else shared.protases
                    branch.words = list(dict.fromkeys([*opening, *branch.words]))
                    nested.append(branch)
                else:
                    shared.mains += branch.mains
                    shared.words += item
        self.branches += [shared, *nested] if shared.mains else nested
        return True


def _bare(main: Words) -> Words:
    """Without an opening "however,"."""
    found = CONNECTIVES.starting(main, 0)
    return main[found[1] :] if found and any(w.text == "," for w in main[found[1] :][:1]) else main


def _quantities(words: Words) -> set[str]:
    return {word.low for word in words if names_quantity(word)}


def _is_restricted(main: Words) -> bool:
    """Whether an "only" restricts the condition, and no noun as in "only the current cycle"."""
    return any(
        word.key in ONLY
        and (word.low == "erst" or place >= len(main) - 3 or main[place + 1].pos in (*VERBS, "ADV"))
        for place, word in enumerate(main)
    )
