from graphlib import TopologicalSorter

from hypothesis import given, settings
from hypothesis import strategies as st

from ontogen.edits.concepts import apply_to_taxonomy
from ontogen.edits.model import Add, Drop, Edits, IsA, Merge, Move, PartOf, Rename, Synonym
from ontogen.extractors.concepts.model import Concept, Label, Lexicon, Reference
from ontogen.extractors.taxonomy.model import ConceptLink, Taxonomy

USED = ["door_switch", "switch", "button", "door", "lamp"]
LINKS = [
    ("door_switch", "switch", "is-a"),
    ("switch", "control", "is-a"),
    ("control", "component", "is-a"),
    ("door", "component", "is-a"),
    ("door_switch", "door", "part-of"),
    ("button", "switch", "suggested"),
    ("lamp", "door", "suggested"),
]
TAXONOMY = Taxonomy(
    Lexicon(
        {
            key: Concept(key, Label(key.replace("_", " "), "en"), (Label(f"{key}s", "en"),))
            for key in [*USED, "control", "component"]
        },
        [tuple(Reference(n, n + 1, key) for n, key in enumerate(USED))],
        [()],
        signal_concepts={"DS": "door_switch"},
    ),
    tuple(ConceptLink(*link, "head", 0.9, "") for link in LINKS),
    (("button", "switch", "lamp"),),
)


def edited(*entries):
    notes = []
    return apply_to_taxonomy(TAXONOMY, Edits(entries, "edits.toml"), notes.append), notes


def links(taxonomy, relation):
    return {(link.child, link.parent) for link in taxonomy.links if link.relation == relation}


def test_a_merged_concept_hands_over_its_names_mentions_and_links():
    taxonomy, notes = edited(Merge("switch", "button"))
    assert not notes
    assert "switch" not in taxonomy.lexicon.concepts
    assert Label("switch", "en") in taxonomy.lexicon.concepts["button"].alternatives
    assert [one.key for one in taxonomy.lexicon.references[0]].count("button") == 2
    assert taxonomy.ancestors("door_switch") == {"button", "control", "component"}
    assert taxonomy.groups == (("button", "lamp"),)


def test_merging_an_ancestor_into_its_descendant_leaves_no_orphan():
    taxonomy, _ = edited(Merge("control", "door switch"))
    assert taxonomy.parents["switch"] == ["component"]


def test_a_renamed_concept_has_a_new_key_and_answers_to_both_names():
    taxonomy, notes = edited(
        Rename("Door-Switch", "door contact"),
        Rename("door contact", "Türkontakt", "de"),
        Synonym("door switch", "DC"),
    )
    concept = taxonomy.lexicon.concepts["door_contact"]
    assert not notes
    assert concept.translation == ("Türkontakt", "de")
    assert {"door switch", "DC"} <= {label.text for label in concept.alternatives}
    assert taxonomy.lexicon.signal_concepts == {"DS": "door_contact"}
    assert links(taxonomy, "part-of") == {("door_contact", "door")}


def test_renaming_to_a_taken_name_merges_and_says_so():
    taxonomy, [note] = edited(Rename("button", "switch"))
    assert "merged" in note
    assert [one.key for one in taxonomy.lexicon.references[0]].count("switch") == 2


def test_children_of_a_dropped_concept_move_up():
    taxonomy, _ = edited(Drop("switch"))
    assert taxonomy.parents["door_switch"] == ["control"]
    assert len(taxonomy.lexicon.references[0]) == len(USED) - 1


def test_a_drop_needs_the_preferred_label():
    taxonomy, [note] = edited(Drop("lamps"))
    assert "only another name of “lamp”" in note
    assert "lamp" in taxonomy.lexicon.concepts


def test_a_move_may_name_a_later_concept_and_frees_unused_ancestors():
    taxonomy, notes = edited(Move("switch", ("input",), note="agreed"), Add("input"))
    [link] = [link for link in taxonomy.links if link.child == "switch"]
    assert not notes
    assert (link.parent, link.method, link.evidence) == ("input", "edit", "agreed")
    assert "control" not in taxonomy.lexicon.concepts
    assert "component" in taxonomy.lexicon.concepts


def test_suggestions_are_accepted_and_rejected():
    taxonomy, notes = edited(IsA("button", "switch"), IsA("lamp", "door", "reject"))
    assert not notes
    assert taxonomy.parents["button"] == ["switch"]
    assert not links(taxonomy, "suggested")


def test_parent_and_child_can_change_places_in_either_order():
    taxonomy, notes = edited(Move("switch", ("door switch",)), Move("door switch", ()))
    assert not notes
    assert taxonomy.ancestors("switch") == {"door_switch"}


def test_what_does_not_apply_is_reported_with_its_cause():
    taxonomy, notes = edited(
        IsA("component", "door switch", line=3),
        Move("dor switch", (), line=7),
        IsA("door switch", "component", "reject"),
        IsA("lamp", "switch", "reject"),
    )
    text = "\n".join(notes)
    assert "edits.toml, line 3, [[is-a]] component / door switch" in text
    for cause in ("a cycle", "Did you mean “door switch”", "holds through “switch”", "no longer"):
        assert cause in text
    assert links(taxonomy, "is-a") == links(TAXONOMY, "is-a")


names = st.sampled_from([*USED, "control", "component", "new", "Door"])
decisions = st.sampled_from(["accept", "reject"])
entries = st.one_of(
    st.builds(Add, names),
    st.builds(Drop, names),
    st.builds(Merge, names, names),
    st.builds(Rename, names, names, st.sampled_from([None, "de"])),
    st.builds(Move, names, st.lists(names, max_size=2).map(tuple)),
    st.builds(IsA, names, names, decisions),
    st.builds(PartOf, names, names, decisions),
)


@settings(max_examples=300)
@given(st.lists(entries, max_size=12))
def test_no_edits_make_a_cycle_or_a_loose_end(entries):
    taxonomy, _ = edited(*entries)
    concepts = taxonomy.lexicon.concepts
    for relation in ("is-a", "part-of"):
        order = TopologicalSorter()
        for child, parent in links(taxonomy, relation):
            order.add(child, parent)
        order.prepare()
    assert all(link.child in concepts and link.parent in concepts for link in taxonomy.links)
    assert all(one.key in concepts for one in taxonomy.lexicon.references[0])
    assert all(key == concept.key for key, concept in concepts.items())
