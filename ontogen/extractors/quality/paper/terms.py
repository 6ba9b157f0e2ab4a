"""The term list of each class, written from the sub-characteristics of ISO 9126."""

from ontogen.options import Language

_LISTS: dict[str, dict[Language, str]] = {
    "Functionality": {
        "en": """functionality suitability suitable appropriate adequate accuracy accurate precision
            precise correctness interoperability interoperate compliance comply conform regulation
            law""",
        "de": """funktionalität angemessenheit angemessen geeignet eignung richtigkeit genauigkeit
            genau präzision korrekt interoperabilität datenaustausch konformität vorschrift gesetz
            norm""",
    },
    "Security": {
        "en": """security secure access authorize authorized unauthorized authorization authenticate
            authentication password encrypt encryption confidential confidentiality privacy
            permission privilege audit attack virus intrusion integrity login""",
        "de": """informationssicherheit datenschutz zugriff berechtigung berechtigt unberechtigt
            unbefugt autorisieren autorisiert authentifizieren authentifizierung authentisierung
            passwort verschlüsseln verschlüsselt verschlüsselung vertraulich vertraulichkeit
            angriff manipulation signatur zertifikat integrität""",
    },
    "Reliability": {
        "en": """reliability reliable maturity availability available uptime downtime failure fail
            fault tolerance tolerate robust redundant crash outage recoverability recover recovery
            restore backup""",
        "de": """zuverlässigkeit zuverlässig reife verfügbarkeit verfügbar ausfall ausfallen
            ausfallrate störung fehlertoleranz robust redundant absturz lebensdauer wiederherstellen
            wiederherstellung wiederanlauf datensicherung""",
    },
    "Usability": {
        "en": """usability usable understandability understand understandable intuitive learnability
            learn training help operability easy easily ease navigate readable attractiveness
            attractive appearance look feel color""",
        "de": """benutzbarkeit benutzerfreundlich verständlichkeit verständlich verstehen intuitiv
            erlernbarkeit erlernen schulung hilfe bedienbarkeit bedienbar bedienen einfach leicht
            lesbar ergonomisch attraktivität ansprechend aussehen""",
    },
    "Efficiency": {
        "en": """efficiency efficient performance response latency second millisecond minute fast
            quick throughput resource utilization memory processor bandwidth capacity consumption
            concurrent simultaneous""",
        "de": """effizienz effizient zeitverhalten antwortzeit reaktionszeit latenz sekunde
            millisekunde schnell durchsatz ressource auslastung arbeitsspeicher prozessor bandbreite
            kapazität verbrauch stromaufnahme ruhestrom gleichzeitig""",
    },
    "Maintainability": {
        "en": """maintainability maintainable maintenance analyzability diagnose diagnostic debug
            documentation changeability modification modular configurable extensible upgrade
            stability testability testable test""",
        "de": """wartbarkeit wartbar wartung instandhaltung analysierbarkeit diagnose fehlersuche
            dokumentation änderbarkeit änderung modular konfigurierbar erweiterbar quellcode
            stabilität testbarkeit testbar prüfbar test""",
    },
    "Portability": {
        "en": """portability portable port adaptability adapt platform environment browser
            compatible installability install installation coexistence coexist replaceability
            replace migrate""",
        "de": """übertragbarkeit übertragbar portieren portierbar anpassbarkeit plattform umgebung
            betriebssystem lauffähig kompatibel installierbarkeit installieren installation
            koexistenz austauschbarkeit austauschbar ersetzen""",
    },
}

CLASSES = tuple(_LISTS)


def class_terms(language: Language) -> list[list[str]]:
    return [lists[language].split() for lists in _LISTS.values()]
