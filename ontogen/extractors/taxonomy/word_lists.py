"""The words that guard against wrong links, in English and German. All in lower case."""

from ontogen.options import Language


def _both(english: str, german: str) -> dict[Language, frozenset[str]]:
    def words(listed: str) -> frozenset[str]:
        return frozenset(word.replace("_", " ") for word in listed.split())

    return {"en": words(english), "de": words(german)}


# As a head, these say too little or mean something else in each compound.
EMPTY_HEADS = _both(
    """
    aspect back base basis body box case center centre class down end face fact form front ground
    half hand head in item kind left manner matter means off on one out over part piece place point
    purpose right sake set side sort space term thing top type unit up use way work
    """,
    """
    art band bank bau bild blatt block boden bogen ding druck ebene einheit ende fall fang feld
    fluss form fuß gang gut haus hof holz hub kopf körper kraft kreis kunde lage lauf legung mal
    mann mittel nehmer punkt rahmen rat raum sache satz schlag schluss schnitt seite setzung sicht
    sinn spiel stab stand stelle stellung stück teil tritt typ wand weg weise werk wesen zug zweck
    """,
)
# Before a head, these say that the thing is not one.
DENYING: dict[Language, str] = {
    "en": "non|no|not|anti|pseudo|quasi|fake|false|dummy|mock|toy|imitation|simulated|former|ex",
    "de": "nicht|anti|pseudo|quasi|schein|spielzeug|ex|(?:simuliert|ehemalig|vermeintlich)e[rs]?",
}
# Set phrases that are no kind of their last word.
IDIOMS = _both(
    """
    air_gap audit_trail black_box blind_spot bottle_neck brute_force bulletin_board business_logic
    clip_board cold_chain daisy_chain data_mining data_warehouse dead_lock dead_man drop_box
    fire_wall honey_pot hot_spot job_shop key_chain life_cycle man_in_the_middle memory_leak
    mother_board radio_button rule_of_thumb sand_box search_engine shopping_basket shopping_cart
    supply_chain task_force time_frame time_slot time_window time_zone tool_chain trojan_horse
    white_box wild_card work_force
    """,
    """
    blutspiegel datenautobahn flaschenhals flüssigkeitsspiegel fuhrpark gesetzgeber handelskette
    hintertür honigtopf kühlkette lieferkette meeresspiegel notnagel prozesskette ratgeber
    sandkasten schlagloch warenkorb wasserspiegel werkzeugkette wertschöpfungskette zeitzone
    zertifikatskette
    """,
)
# "X is a prerequisite" and "factors such as X" judge X; they do not say what it is.
NO_GENUS = _both(
    """
    advantage alternative area basis benefit challenge collection concern detail element example
    exception factor goal group issue list must necessity objective option precondition prerequisite
    priority problem reason requirement result subset topic
    """,
    """
    alternative aspekt ausnahme beispiel bereich bestandteil element faktor gegenstand grundlage
    gruppe option pflicht problem thema voraussetzung vorteil ziel
    """,
)
# They end the noun phrase that opens a definition.
CLAUSE_OPENERS = _both(
    """and containing holding how if no not or providing see that used using when where whether
    which who whose""",
    "bzw dass kein keine nicht ob oder siehe und welche welcher welches wenn wie",
)
# In "pumps and accessories", these are the pumps' own.
BELONGINGS = _both("accessory part spare supply", "bedarf ersatzteil teil zubehör")
