"""What the names of columns, attributes, types and states mean, in English and German.

Names are compared in the spelling of `normal`. Within a role, an earlier pattern is preferred.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

from ontogen.language.phrases import spelled_out
from ontogen.readers.model import Reason


class Role(Enum):
    ID = auto()
    TEXT = auto()
    TITLE = auto()
    HEADING = auto()
    SECTION = auto()
    OUTLINE = auto()
    LEVEL = auto()
    MODULE = auto()
    TYPE = auto()
    STATUS = auto()
    LINK = auto()
    RATIONALE = auto()
    NOTE = auto()
    OTHER = auto()


# How ontogen's own files name its results, and the links whose other end is only a name.
OWN_NAME = "ontogen."
OUTGOING_LINK, INCOMING_LINK = "link: ", "incoming link: "

_REQUIREMENT = (
    r"(?:(?:system|software|sw|hw|sys|functional) ?)?"
    r"(?:req|rqmt|requirements?|anf|anforderung(?:s|en)?)"
)
_NUMBER = r"(?:id|identifier|no|nr|num|number|nummer|kennung|#)"
_LANGUAGE = r"(?: (?:en|de|eng|english|englisch|german|deutsch))?"
_TEST = r"(?:test ?cases?|tests?|testfall|testfaelle|tc)"
_CRITERION = (
    r"(?:acceptance|fit|verification) criteri(?:a|on)|(?:abnahme|akzeptanz)kriteri(?:en|um)"
)

_ROLES = {
    Role.ID: (
        rf"{_REQUIREMENT} ?{_NUMBER}",
        r"foreign id|id|identifier|kennung|kennzeichen|identifikator|(?:issue|document) key"
        r"|vorgangsschluessel|(?:object|objekt|item|work item|artifact|artefakt|doors|polarion) ?"
        r"(?:id|identifier|kennung)",
        rf"key|schluessel|{_REQUIREMENT} key|(?:ie )?puid|uid|(?:unique|global|issue|vorgangs) id",
        r"absolute (?:number|nummer)|(?:lfd |s )?(?:no|nr|number|nummer)|#|pos|ref|clause",
    ),
    Role.TEXT: (
        rf"(?:(?:object|objekt|primary|primaer|plain|{_REQUIREMENT}) ?)?text{_LANGUAGE}"
        rf"|{_REQUIREMENT} ?(?:description|statement|beschreibung)"
        r"|(?:text|beschreibung) der anforderung",
        rf"(?:{_REQUIREMENT}|description|beschreibung|desc|contents?|inhalte?|statement|wortlaut|spec"
        rf"|forderung|specification|spezifikation|user story|rich text|body){_LANGUAGE}",
    ),
    Role.TITLE: (
        rf"(?:{_REQUIREMENT} ?)?(?:title|titel|name)|summary|zusammenfassung|bezeichnung|subject"
        r"|(?:object )?short text|kurztext|kurzbeschreibung|short description|betreff",
    ),
    Role.HEADING: (r"(?:object |objekt ?)?(?:heading|ueberschrift)|chapter name",),
    Role.SECTION: (r"section|chapter|abschnitt|kapitel",),
    Role.OUTLINE: (r"(?:object|outline|section|chapter) number|(?:objekt|gliederungs)nummer",),
    Role.LEVEL: (r"(?:object|outline) level|objektebene|gliederungsebene",),
    Role.MODULE: (r"module name|modulname|doors module",),
    Role.TYPE: (
        r"(?:(?:ie )?object|objekt|artifact|artefakt|(?:work )?item|issue|vorgangs|element"
        rf"|{_REQUIREMENT})? ?(?:type|typ|kind|art)",
    ),
    Role.STATUS: (
        rf"(?:object|objekt|workflow|foreign|approval|freigabe|{_REQUIREMENT})? ?"
        r"(?:status|state|zustand)|resolution|loesung",
    ),
    Role.LINK: (
        r"(?:(?:in|out|incoming|outgoing|inward|outward|trace|epic) ?)?(?:issue )?links?(?: .*)?"
        r"|linked .*|verknuepf.*|verlink.*|verweise?(?: auf)?|(?:up|down)stream(?: .*)?"
        rf"|(?:parent|child|customer|stakeholder|higher level|source)s?(?: {_REQUIREMENT})?"
        rf"(?: (?:{_NUMBER}|key|ref))?(?<!customer)(?<!stakeholder)(?<!source)|children"
        r"|(?:kunden|lastenheft|lh|eltern) ?(?:anforderung(?:s|en)?|id|ref|referenz)(?: ?id)?"
        r"|(?:input|source|upstream|customer) ref(?:erence)?s?|references?|referenz(?:en)?|bezug"
        r"|dependenc(?:y|ies)|abhaengigkeit(?:en)?|related requirements?|getestete funktionen"
        r"|uebergeordnet.*|(?:trace[sd]?|traceability|relate[sd]|refers|depends|derive[sd])"
        rf"(?: (?:to|from|on)(?: {_REQUIREMENT}(?: s)?)?)?"
        r"|satisfies|refines|covers|implements|reali[sz]es|fulfill?s|verifies"
        r"|validates|(?:satisfied|refined|covered|implemented|verified|validated|tested) by"
        r"|abgeleitet (?:von|aus)|(?:erfuellt|verfeinert|prueft|geprueft|verifiziert|getestet)"
        rf"(?: durch)?|haengt ab von|rueckverfolg.*|{_TEST}(?: (?:{_NUMBER}|ids|key))?",
    ),
    Role.RATIONALE: (
        rf"(?:{_REQUIREMENT} )?(?:rationale?|justification|reason|begruendung)|motivation|grund",
    ),
    Role.NOTE: (
        rf"(?:{_REQUIREMENT} )?(?:notes?|comments?|remarks?)|examples?|explanation|hint|nb|info"
        r"|information|(?:anmerkung|bemerkung|erlaeuterung)(?:en)?|(?:hinweis|kommentar|beispiel)e?"
        r"|open issue|offener punkt|discussion|diskussion|additional information",
    ),
    Role.OTHER: (
        r"prio(?:rity|ritaet)?|source|quelle|author|autor|owner|verantwortlich(?:er)?|version|needs"
        r"|tags|variante?n?s?|a?sil|category|kategorie|release|date|datum|risk|risiko|allocation"
        r"|verbindlichkeit|(?:verification|verifikations?|test|nachweis|pruef) ?(?:methode?)?"
        r"|actors?|akteure?|aktoren|(?:pre|post) ?conditions?|(?:vor|nach)bedingung(?:en)?"
        rf"|originator|{_CRITERION}",
    ),
}
_RANKED = [(role, rank) for role, patterns in _ROLES.items() for rank in range(len(patterns))]
_ANY_ROLE = re.compile("|".join(f"({_ROLES[role][rank]})" for role, rank in _RANKED))

_TYPES = {
    Reason.HEADING: r"head(?:ing|line|er)(?: \d)?|title|chapter|section|folder|set|document"
    r"|ueberschrift(?: \d)?|titel|kapitel|abschnitt|ordner|dokument",
    Reason.NOTE: r"notes?|comment|remark|example|explanation|info|informati(?:on|onal|ve|v)|hinweis"
    r"|anmerkung|bemerkung|kommentar|beispiel|erlaeuterung|erklaerung",
    Reason.PROSE: r"text|prose|description|beschreibung|freitext|prosa"
    r"|(?:non|not an?|no) ?req(?:uirement)?|(?:keine|nicht) anforderung",
    Reason.RATIONALE: r"rationale|justification|begruendung",
    Reason.DEFINITION: r"definition|term|glossary(?: term)?|begriff|glossar|abkuerzung",
    Reason.FIGURE: r"figure|picture|image|diagram|caption|abbildung|bild|grafik|diagramm",
    Reason.TABLE: r"table|tabelle",
    Reason.TEST: rf"(?:\w+ )?{_TEST}|test step|testschritt|prueffall",
    Reason.OTHER_TYPE: r"placeholder|platzhalter|proxy|bug|defect",
}
_STATES = {
    Reason.DELETED: r"(?:intentionally |(?:this )?requirement (?:is |was |has been )?)?"
    r"(?:deleted|removed)|obsolete?|withdrawn|void"
    r"|superseded|geloescht|entfaellt|entfallen|weggefallen|gestrichen|veraltet|zurueckgezogen",
    Reason.REJECTED: r"rejected|declined|cancell?ed|discarded|dropped|invalid|won t (?:do|fix)"
    r"|abgelehnt|verworfen|storniert|ungueltig|zurueckgewiesen",
}
_MARKS = {
    Reason.DELETED: r"(?:is |foreign )?deleted|geloescht",
    Reason.HEADING: r"is heading",
}
_MODEL_ELEMENT = re.compile(
    r"(?:(?!req|anf)\w+ )?(?:actor|akteur|state|zustand|event|ereignis|\w*diagramm?|view|plan"
    r"|model element|modellelement)(?: (?:object )?type)?"
)
_IS_REQUIREMENT = re.compile(rf"(?:is |ist )?{_REQUIREMENT}")
_CATEGORY = re.compile(r"category|kategorie|classification|klassifi\w+|.*object type|.*objekttyp")
_TEST_WORD = re.compile(r"\btest|verif|validat|validier|pruef|getestet|\btc\b")
_YES = frozenset({"true", "yes", "ja", "wahr", "x", "1"})
_NO = frozenset({"false", "no", "nein", "falsch"})

_WRAPPER = re.compile(r"^(?:custom field|benutzerdefinierte?s? felde?r?) ?\((.*)\)$|^ReqIF\.", re.I)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LONGEST_NAME = 80


@lru_cache(maxsize=4096)
def normal(name: str) -> str:
    """`Custom field (Req.ID)` and `reqID` both become `req id`."""
    spaced = _CAMEL.sub(" ", _WRAPPER.sub(r"\1", name.strip()))
    return " ".join(re.findall(r"[^\W_]+|#", spelled_out(spaced.casefold())))


@lru_cache(maxsize=4096)
def ranked_role(name: str) -> tuple[Role | None, int]:
    # A result names requirements, but must not come back as a stated link.
    if name.startswith(OWN_NAME):
        return Role.OTHER, 0
    if name == "ReqIF.Chapter":
        return Role.HEADING, 0
    if len(name) <= _LONGEST_NAME:
        # "Requirement / Rationale" holds both, and the first is what counts.
        if "/" in name and (first := ranked_role(name.partition("/")[0]))[0] is Role.TEXT:
            return first
        if found := _ANY_ROLE.fullmatch(normal(name)):
            return _RANKED[(found.lastindex or 1) - 1]
    return None, 0


def role_of(name: str) -> Role | None:
    return ranked_role(name)[0]


def same_name(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold() or (
        normal(one) == normal(other) != ""
    )


def names_requirement(name: str) -> bool:
    return bool(re.search(r"\breq|anforderung|\banf\b", normal(name)))


def names_criterion(name: str) -> bool:
    return bool(re.fullmatch(_CRITERION, normal(name)))


def names_test(name: str) -> bool:
    return bool(_TEST_WORD.search(normal(name)))


def _meaning(value: str, meanings: dict[Reason, str]) -> Reason | None:
    if len(value) > _LONGEST_NAME:
        return None
    spelling = re.sub(r"^\d+ | (?:object )?type$", "", normal(value))
    return next((r for r, pattern in meanings.items() if re.fullmatch(pattern, spelling)), None)


def _bare_type(name: str) -> str:
    """Without a vocabulary's prefix or a gloss: "SpecIF:Heading", "Akteur (Rolle)"."""
    return name if names_requirement(name) else re.sub(r"^\w+:(?=\w)| \(.*\)$", "", name[:200])


@lru_cache(maxsize=4096)
def reason_of_type(name: str) -> Reason | None:
    return _meaning(_bare_type(name), _TYPES)


def names_model_element(type_name: str) -> bool:
    """Modelling tools export these beside the requirements."""
    return bool(_MODEL_ELEMENT.fullmatch(normal(_bare_type(type_name))))


def says_deleted(text: str) -> bool:
    """Whether the text is only a word such as "Deleted", which keeps a number in use."""
    return len(text) < 40 and _meaning(text, _STATES) is Reason.DELETED


@lru_cache(maxsize=4096)
def reason_of_attribute(name: str, value: str) -> Reason | None:
    role = role_of(name)
    if role is Role.TYPE:
        return reason_of_type(value) or _meaning(value, _STATES)
    if role is Role.STATUS:
        # A column called "State" may hold the system's own.
        is_own = normal(name) in ("state", "zustand") and normal(value) in ("invalid", "ungueltig")
        return None if is_own else _meaning(value, _STATES)
    if value.casefold() in _YES:
        return _meaning(name, _MARKS)
    if value.casefold() in _NO and _IS_REQUIREMENT.fullmatch(normal(name)):
        return Reason.PROSE
    # A category is as often a topic ("Information", "Test") as a type.
    if _CATEGORY.fullmatch(normal(name)):
        reason = reason_of_type(value)
        return reason if reason is Reason.HEADING or "typ" in normal(name) else None
    return None


def reason_to_leave_out(attributes: Iterable[tuple[str, str]]) -> Reason | None:
    """What an item's type or status says. Being deleted or rejected outweighs its type."""
    reasons = [reason for pair in attributes if (reason := reason_of_attribute(*pair))]
    return min(reasons, key=lambda reason: reason not in _STATES, default=None)
