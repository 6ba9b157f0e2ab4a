"""How specifications are worded: identifiers, list markers, obligations and headings."""

import re
from enum import Enum, auto
from functools import lru_cache

from ontogen.language import modality
from ontogen.language.detection import ENGLISH_WORDS, GERMAN_WORDS
from ontogen.language.function_words import ARTICLES
from ontogen.language.phrases import any_of, keys, spellings
from ontogen.language.sentences import ABBREVIATIONS
from ontogen.language.sentences import ends_sentence as ends_sentence
from ontogen.readers.names import normal

FUNCTION_WORDS = ENGLISH_WORDS | GERMAN_WORDS | {"in", "an", "am"}

# "Muss-Kriterien" and "Soll-Wert" demand nothing.
BINDING = re.compile(any_of(modality.BINDING - keys(en="should")) + "(?!-)", re.IGNORECASE)
# The one modal verb that notes and prose do not use.
SHALL = re.compile(r"\bshall\b", re.IGNORECASE)
LIMITS = re.compile(
    r"\b(?:within|at least|at most|no (?:more|less|later) than|every|innerhalb(?: von)?|mindestens"
    r"|höchstens|maximal|spätestens|alle) \d"
)
_ADVISED = re.compile(
    any_of(key for key, obligation in modality.MODALS.items() if obligation == "Should")
    + r"(?!-)|\b(?:may (?:not|only)|(?:has|have|needs?) to|(?:is|are) (?:required )?to be"
    r"|(?:is|are) (?:required|mandatory|prohibited|forbidden|not (?:allowed|permitted))"
    r"|(?:ist|sind) (?:erforderlich|verboten|unzulässig|nicht zulässig)"
    r"|(?:ist|sind|hat|haben)\b[^.:;]{0,200}?\b(?<!um )(?:zu \w+[elr]n"
    r"|(?:ab|an|auf|aus|bei|bereit|dar|durch|ein|fest|her|mit|nach|sicher|um|vor|zu)zu\w{2,}[elr]n)"
    r"(?=[.,;:]|$)|^as an? .{1,150}? i (?:want|need|would|can)|(?-i:MAY|KANN|KÖNNEN)\b"
    r"|^als [^.]{1,150}? (?:möchte|will) ich)",
    re.IGNORECASE,
)
PERMITTED = modality.pattern_of(keys(en="will may can", de="kann können"))
CONDITIONAL = re.compile(
    r"(?:If|When|Whenever|While|Upon|As soon as|As long as|Wenn|Falls|Sobald|Solange)\b"
)
# A condition with its verb first ("Wird die Taste gedrückt, ..."), or a plain trigger further on.
TRIGGERED = re.compile(
    r"(?:Wird|Werden|Sind|(?!Mit|Seit|Laut|Statt|Damit|Nicht)[A-ZÄÖÜ][a-zäöüß]+t)"
    r" (?:der|die|das|ein\w{0,2}) [^.,]{3,200}, (?:so |dann )?[a-zäöü]+(?:t|en|ird) "
    r"|[^.]{0,300}? (?:sobald|solange|as soon as|as long as) "
)
ABOUT_THE_DOCUMENT = re.compile(
    r"(?:(?:the (?:purpose|scope|aim|goal) of|in|ziel|zweck) )?(?:this|the (?:present|following)"
    r"|diese[smr]?|d(?:as|ie|er) (?:vorliegende|folgende)) "
    r"(?:document|section|chapter|specification"
    r"|dokuments?|abschnitts?|kapitels?|spezifikation|lastenhefts?|pflichtenhefts?)\b"
    r"|(?:(?:the )?readers?|der leser)\b(?! shall| muss| must (?!be familiar|know))|copyright|©"
    r"|.{0,120}?[\"“„'‘](?:shall|must|should|muss|soll)(?: not)?[\"”“'’]",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"(?:\w+ ?: )?\W*(?:(?:and|or|but|so|in|on|to|for|at|by|und|oder|aber|an|auf|für|mit|von) )?"
    r"(?:wh(?:at|ich|om?|ose|y|en|ere)|how|we[rmn]|was|wie(?:so|viele?)?|warum|wann|weshalb|gibt"
    rf"|wo(?:her|hin|zu|mit|für|durch)?|welche\w?|{any_of(modality.AUXILIARIES)})[\s'’]",
    re.IGNORECASE,
)

CODE = r"[A-Za-zÄÖÜ][\w./~–-]{0,120}?\d(?:[\w./~–-]{0,30}\w)?(?:\(\w{1,3}\))?"
IDENTIFIER = re.compile(rf"(?<![\w./~-]){CODE}(?!\w)")
NO_IDENTIFIER = re.compile(
    r"(?:ISO|IEC|EN|DIN|IEEE|RFC|SAE|UTF|UIC|ECE|SUBSET|KW|NOTE|TABLE|FIGURE|FIG|STEP|HINWEIS|ASIL|SIL"
    r"|CHAPTER|SECTION|PAGE|VERSION)[ _/.-]{0,2}\d|(?:ISO|DIN|https?)\b|[vV]\d+\.\d"
    r"|.*\.(?:jpe?g|png|pdf|docx?|xlsx?)$"
)
CLAUSE_NUMBER = re.compile(
    r"(?:§ ?)?[\[(]?((?:[A-Z]\.)?\d{1,4}(?:\.\d{1,4}){0,9})"
    r"(?:[.:)\]]{1,2}\s+| [-–] (?=[A-ZÄÖÜ][a-zäöü])"
    r"|\s++(?![a-zäöü%°µ]|(?:V|W|Nm?|[MG]?Hz|[MG]B|Ah|Volt|Ohm|Prozent)\b))"
)
BULLET = re.compile(
    r"(?:[-*+–—o](?=\s)|[•·◦▪▫■□●○‣⁃►➢✓❖◆∗\uf000-\uf8ff]"
    r"|\(?(?:[a-zA-Z]|[ivx]{2,4})\)|(?:[a-z]|[ivx]{2,4})\.(?=\s(?![A-Za-z]\.)))\s*"
)
LIST_NUMBER = re.compile(r"\(?(\d{1,2})[.)]\s")
CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Tab\.|Abbildung|Abb\.|Bild|Tabelle) \d[\d.-]*(?::|\s+[^a-zäöü\s]|$)"
)
_LEADERS = re.compile(r"(?:\. ?){4}\s*\d+$")
_APPENDIX = re.compile(r"(?:Appendix|Annex|Anhang|Anlage|Chapter|Kapitel) (?:[A-Z]|\d+)\b")
_DIGIT = re.compile(r"\d")
_LONGEST_TITLE = 12
_ABBREVIATIONS = spellings(ABBREVIATIONS)
_NEVER_LAST = (FUNCTION_WORDS - {"it", "es", "them", "this"}) | {
    word.title() for word in spellings(ARTICLES) - {"a"}
}


class Part(Enum):
    """Parts of a document in which a number or a code does not make a requirement."""

    INTRODUCTION = auto()
    GLOSSARY = auto()
    APPARATUS = auto()


_TERMS = (
    r"(?:glossary|terms|terminology|definitions?|abbreviations?|acronyms?|glossar|begriffe?"
    r"|begriffs\w+|definitionen|abkuerzungen|abkuerzungsverzeichnis|akronyme)"
)
_PARTS = {
    Part.GLOSSARY: rf"(?:list of )?{_TERMS}(?: (?:and |und |of )?{_TERMS})*",
    Part.APPARATUS: r"references?|bibliography"
    r"|(?:referenced?|applicable|related) documents"
    r"|normative references"
    r"|(?:revision|change|document|version|modification) (?:history|log|record)"
    r"|history|changelog|(?:table of )?(?:revisions|changes|contents)|cover(?: sheet)?|legend"
    r"|referenzen"
    r"|literatur\w*|quellen\w*|(?:mitgeltende|referenzierte|verwandte) (?:unterlagen|dokumente)"
    r"|(?:aenderungs|versions|dokument(?:en)?)(?:historie|verzeichnis|uebersicht|verlauf)|historie"
    r"|aenderungen|inhalt(?:sverzeichnis)?|deckblatt|legende",
    Part.INTRODUCTION: r"introduction|background|foreword|preface|conventions|about this document"
    r"|(?:document )?(?:purpose|scope|overview)(?: and .*| of (?:\w+ )?(?:document|specification))?"
    r"|einleitung|einfuehrung|vorwort|ueberblick"
    r"|(?:zweck|ziel)(?: und .*| \w+ \w*(?:dokument|heft)e?s)?"
    r"|(?:geltungs|anwendungs)bereich|hintergrund|konventionen",
}


def part_of_document(title: str) -> Part | None:
    words = re.sub(r"^(?:(?:appendix|annex|anhang) \w+ |\w |\d+ )+", "", normal(title[:100]))
    return next((part for part, names in _PARTS.items() if re.fullmatch(names, words)), None)


@lru_cache(maxsize=1 << 14)
def obliges(text: str) -> bool:
    return bool(BINDING.search(text) or _ADVISED.search(text))


def asks(sentence: str) -> bool:
    """Whether it is worded as a question, unlike "When it rains, the wiper shall start?"."""
    if not (sentence.endswith(("?", ";")) and _QUESTION.match(sentence)):
        return False
    is_conditional = CONDITIONAL.match(sentence) and BINDING.search(sentence, 12)
    return not (is_conditional or BINDING.search(sentence.partition(",")[2]))


def demands_anew(above: str, text: str) -> bool:
    """Whether a text in small letters has a subject and a modal verb, as the one above it has."""
    opening = first_word(text)
    has_subject = opening not in FUNCTION_WORDS or opening in ("the", "der", "die", "das")
    is_closed = above[-1].isalnum() and not CONDITIONAL.match(above.capitalize())
    return has_subject and is_closed and all(BINDING.search(t) for t in (above, text[:80]))


def first_word(text: str) -> str:
    return text[:40].split(maxsplit=1)[0] if text[:40].strip() else ""


@lru_cache(maxsize=1 << 14)
def series_of(identifier: str) -> str:
    return _DIGIT.split(identifier, 1)[0].rstrip()


def is_identifier(cell: str) -> bool:
    """Whether a table cell could be one: a short code or number."""
    return len(cell) <= 80 and cell.count(" ") <= 1 and any(map(str.isdigit, cell))


def is_list_item(text: str) -> bool:
    return bool(BULLET.match(text) or LIST_NUMBER.match(text))


def without_bullet(text: str) -> str:
    return text[found.end() :] if (found := BULLET.match(text)) else text


def without_marker(text: str) -> str:
    """Without the bullet or the number with which it begins."""
    text = without_bullet(text)
    found = CLAUSE_NUMBER.match(text)
    return text[found.end() :] if found and found[1][0].isdigit() else text


def breaks_off(text: str) -> bool:
    """Whether a line plainly stops in the middle of a sentence."""
    last = text[-40:].rsplit(maxsplit=1)[-1]
    if last.endswith("."):
        return last[:-1].lstrip("(").lower() in _ABBREVIATIONS and last not in ("min.", "no.")
    return last in _NEVER_LAST or last.endswith(("-", "("))


def is_sentence(text: str) -> bool:
    return ends_sentence(text) and text[:200].count(" ") >= 3


def is_statement(text: str) -> bool:
    """A lone "Must" is a priority."""
    return is_sentence(text) or (" " in text and obliges(text))


def is_title(text: str) -> bool:
    """A few words that are no sentence."""
    if "\n" in text or text.endswith((".", "!", ",", ";", ":")):
        return False
    words = text[:200].split()
    return (
        0 < len(words) <= _LONGEST_TITLE
        and not words[0].islower()
        and words[-1] not in FUNCTION_WORDS
        and not obliges(text)
    )


def is_in_contents(text: str) -> bool:
    """Whether a line ends in a page number, after dots or as a numbered title does after a tab."""
    if not text[-1:].isdigit():
        return False
    title, _, page = text.rpartition("\t")
    return bool(_LEADERS.search(text[-40:]) or (page.isdigit() and numbered_heading(title)))


def numbered_heading(text: str) -> int:
    """The depth of a heading such as "3.2 Door control", or 0."""
    if _APPENDIX.match(text):
        return int(is_title(text))
    found = CLAUSE_NUMBER.match(text)
    if not found or ")" in found[0] or not is_title(text[found.end() :]):
        return 0
    return found[1].removesuffix(".0").count(".") + 1
