"""Asks HermiT whether the ontology is consistent."""

import shutil
from collections.abc import Iterator

from ontogen.errors import InputError
from ontogen.rdf.libraries import to_owlready2
from ontogen.reports.check.facts import Facts
from ontogen.reports.check.model import Fault, quoted, shortened


def inconsistencies(facts: Facts) -> Iterator[Fault]:
    import owlready2

    if not shutil.which(owlready2.JAVA_EXE):
        raise InputError(
            "The reasoner needs Java, and there is no `java` on the PATH. Install a Java runtime, "
            "or leave out --reason."
        )
    world = to_owlready2(facts.store).world
    try:
        owlready2.sync_reasoner_hermit(world, debug=0)
    except owlready2.OwlReadyInconsistentOntologyError:
        yield Fault(
            "HermiT finds the ontology inconsistent. Open it in Protégé, whose reasoner explains "
            "which axioms clash, and undo the change that added them."
        )
        return
    except owlready2.OwlReadyJavaError as error:
        raise InputError(f"HermiT failed: {shortened(str(error), 400)}") from error
    for empty in world.inconsistent_classes():
        if empty is not owlready2.Nothing:
            label = facts.label(empty.iri)
            message = f"Nothing can be a {quoted(label)}. Remove one of its disjoint parents."
            yield Fault(message, facts.users("concerns").get(empty.iri, []), label)
