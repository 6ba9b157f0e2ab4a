"""Completes the halves of "Ein- und Ausgangssignale" and "Fahrzeugführer und -halter"."""

from collections.abc import Container

from ontogen.language.compounds import PARTICLE, Compounds


def complete(fragment: str, whole: str, compounds: Compounds, known: Container[str]) -> str | None:
    """The word that `fragment` stands for beside `whole`, or None if `whole` does not split.

    A reading that the document uses elsewhere wins.
    """
    cuts = list(compounds.cuts(whole))
    particle = PARTICLE.match(whole.lower(), len("wieder") if whole.startswith("Wiederein") else 0)
    if (
        particle
        and particle.end() < len(whole)
        and not (cuts and not PARTICLE.fullmatch(fragment.rstrip("-").lower()))
    ):
        cuts.insert(0, particle.end())
    if fragment.startswith("-"):
        readings = [_join(whole[:cut], fragment[1:]) for cut in reversed(cuts)]
    else:
        hyphenated = [cut for cut in cuts if whole[cut - 1] == "-"]
        readings = [_join(fragment, whole[cut:]) for cut in hyphenated[-1:] or cuts]
    return next((word for word in readings if word in known), readings[0] if readings else None)


def _join(front: str, back: str) -> str:
    if back[0].isupper() or front.rstrip("-").isupper():
        return f"{front.rstrip('-')}-{back[0].upper()}{back[1:]}"
    return front.rstrip("-") + back
