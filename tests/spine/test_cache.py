"""A rebuild has the bytes of a fresh build. A bad cache costs time, and nothing else."""

import functools
import random
import shutil
from pathlib import Path

import msgspec
import pytest

import ontogen
from ontogen import analysis, cache, cached_stages, drafting, pipeline
from ontogen.extractors.links.similarity import Similarity
from ontogen.language import encoder
from ontogen.rdf import file_index, store
from ontogen.rdf.store import Store
from ontogen.reports.review import LinkReview
from ontogen.reuse import for_each, unpacked

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = "SELECT ?text { ?r a req:Requirement ; req:text ?text }"
DOOR = ["The door switch shall wake the control unit.", "Die Tür muss nach 3 s schließen."]
SEAT = ["The seat heater shall warm the seat."]


@pytest.fixture(scope="module")
def examples():
    return ontogen.read([EXAMPLES / "tailgate-en.txt", EXAMPLES / "sitzsteuerung-de.txt"])


@pytest.fixture(scope="module", autouse=True)
def encoders_loaded_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "_Encoder", functools.cache(encoder._Encoder))
        yield


@pytest.fixture
def output(tmp_path):
    return tmp_path / "req.ttl"


@pytest.fixture
def parsed(monkeypatch):
    """The texts that were parsed since the test began."""
    texts, parse = [], analysis.parse
    monkeypatch.setattr(analysis, "parse", lambda new, lang: texts.extend(new) or parse(new, lang))
    return texts


def kept(output):
    return sorted(path for path in output.parent.glob(".ontogen/cache/**/*") if path.is_file())


def test_random_changes_give_the_bytes_of_a_fresh_build(build, examples, output):
    chance, pool = random.Random(0), [requirement.text for requirement in examples.requirements]
    design, customer, options = chance.sample(pool, 20), chance.sample(pool, 3), {}
    edits = output.with_name("edits.toml")

    def reword():
        place = chance.randrange(len(design))
        design[place] = design[place].swapcase()[:1] + design[place][1:].rstrip(".") + " (1)."

    def edit():
        with edits.open("a", encoding="utf-8") as file:
            file.write(f'[[add]]\nconcept = "spare part {chance.choice(["list", "kit"])}"\n')

    changes = [
        reword,
        edit,
        lambda: design.extend(chance.sample(pool, 4)),
        lambda: chance.shuffle(design),
        lambda: customer.append(design.pop(chance.randrange(len(design)))),
        lambda: options.update(base_iri=f"https://example.org/{chance.randrange(9)}/"),
    ]
    edits.write_text("version = 1\n", "utf-8")
    for _ in range(4):
        rebuilt = build(design, customer, output, edits=edits, **options).source
        fresh = build(design, customer, edits=edits, cache=False, **options).source
        assert rebuilt.read_bytes() == fresh.read_bytes()
        for change in chance.sample(changes, 3):
            change()


@pytest.mark.parametrize("method", ["default", "paper"])
def test_an_analysis_is_true_to_its_annotations_and_depends_on_its_text_alone(examples, method):
    for language in ("en", "de"):
        texts = [r.text for r in examples.requirements if r.language == language]
        together = analysis._analyse_shard(analysis._Shard(language, method, texts))
        packed = analysis._analyse_and_pack(analysis._Shard(language, method, texts[::-2]))
        assert [unpacked(one, analysis.Analysis) for one in packed] == together[::-2]


def test_a_rebuild_with_triples_from_a_worker_has_the_same_bytes(output, monkeypatch):
    spec, customer = EXAMPLES / "tailgate-en.txt", EXAMPLES / "tailgate-customer-en.csv"
    ontogen.build(spec, output, customer=customer, jobs=1)
    fresh, portions, ask = output.read_bytes(), {}, drafting.Draft._ask
    monkeypatch.setattr(pipeline, "_FEWEST_FOR_A_DRAFTER", 0)
    monkeypatch.setattr(drafting.Future, "cancel", lambda _: False)
    monkeypatch.setattr(drafting.Draft, "_ask", lambda *a: portions.setdefault(a[2], ask(*a)))
    ontogen.build(spec, output, customer=customer, jobs=2)
    assert output.read_bytes() == fresh
    assert len(portions) == 5 and all(portions.values())
    # Under such an annotation as Iterable, records would arrive as bare lists.
    for state in portions:
        described = repr(msgspec.inspect.type_info(drafting._kind_given_to(state)))
        assert "CustomType" not in described and "AnyType" not in described


def test_only_new_texts_are_parsed_and_encoded(build, output, parsed, monkeypatch):
    build(DOOR, output=output)
    build(DOOR + SEAT, output=output)
    monkeypatch.setattr(encoder, "_Encoder", None)
    build(SEAT + DOOR, output=output)
    assert sorted(parsed) == sorted(DOOR + SEAT)


def test_the_same_texts_go_through_no_stage_again(build, output, monkeypatch):
    build(DOOR, output=output)
    before = {path: path.read_bytes() for path in kept(output)}
    for stage in ("collect_concepts", "mine_rules", "suggest_synonyms"):
        monkeypatch.setattr(cached_stages, stage, lambda *_: pytest.fail("A stage ran again."))
    monkeypatch.setattr(cached_stages, "label_qualities", None)
    build(DOOR, output=output)
    assert {path: path.read_bytes() for path in kept(output)} == before


def test_a_changed_glossary_is_noticed(build, output):
    glossary = output.with_name("glossary.txt")
    for term in ("rain sensor", "wiper drive"):
        glossary.write_text(term, "utf-8")
        assert term in build(SEAT, output=output, glossary=glossary).source.read_text("utf-8")


@pytest.mark.parametrize("result", ["no number", object()])
def test_a_result_that_belies_its_type_is_used_as_it_is(result):
    assert for_each(cache.Shelf(), int, ["key"], lambda _: [result]) == [result]


def test_other_code_makes_it_stale(build, output, parsed, monkeypatch):
    build(SEAT, output=output)
    monkeypatch.setattr(cache, "_program", lambda: b"another release")
    build(SEAT, output=output)
    assert parsed == SEAT * 2


def test_the_key_covers_code_and_data():
    files = {path.name for path in cache._program_files()}
    assert {"analysis.py", "default.npz", "core.ttl"} <= files


def replace_by_link(path):
    path.unlink()
    path.symlink_to(path.parents[2] / "mine.txt")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-5]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"heater", b"cooler")[:-1] + b"!"),
        lambda path: (path.unlink(), path.mkdir()),
        replace_by_link,
    ],
)
def test_a_damaged_cache_is_written_anew(build, output, parsed, spoil):
    output.with_name("mine.txt").write_text("mine", "utf-8")
    first = build(SEAT, output=output).source.read_bytes()
    for path in kept(output):
        spoil(path)
    for _ in range(2):
        assert build(SEAT, output=output).source.read_bytes() == first
    assert parsed == SEAT * 2
    assert output.with_name("mine.txt").read_text("utf-8") == "mine"


@pytest.mark.parametrize("obstacle", ["file", "link"])
def test_a_cache_that_cannot_be_written_goes_nowhere_else(build, output, obstacle):
    (elsewhere := output.with_name("elsewhere")).mkdir()
    folder = output.with_name(".ontogen")
    folder.touch() if obstacle == "file" else folder.symlink_to(elsewhere)
    assert build(SEAT, output=output).select(TEXTS) == [{"text": SEAT[0]}]
    assert not list(elsewhere.iterdir())


def test_it_forgets_deleted_texts_and_outputs(build, output):
    build(DOOR, output=output)
    build(DOOR, output=output.with_name("other.ttl")).source.unlink()
    build(SEAT, output=output)
    content = b"".join(path.read_bytes() for path in kept(output))
    assert b"seat heater" in content
    assert b"door switch" not in content and "Tür".encode() not in content
    assert "*" in (output.parent / ".ontogen/.gitignore").read_text("utf-8").split()


def test_another_command_reads_the_builds_shelves_and_keeps_its_own(output):
    output.touch()
    for user, text in [("build", "a"), ("check", "b"), ("build", "a")]:
        own = cache.Cache(output, user)
        own.shelf("vectors").put(text, user.encode())
        own.save()
    found = [
        cache.Cache(output, u).shelf("vectors").get(t) for u in ("check", "build") for t in "ab"
    ]
    assert found == [b"build", b"check", b"build", None]


def test_a_store_has_a_cache_beside_it(tmp_path, monkeypatch):
    (store := tmp_path / "store").mkdir()
    monkeypatch.chdir(store)
    for text in "ab":
        own = cache.Cache(Path(), text)
        own.shelf("vectors").put(text, b"kept")
        own.save()
    assert cache.Cache(store, "a").shelf("vectors").get("a") == b"kept"
    assert not list(store.iterdir())


def test_a_store_finds_the_vectors_of_its_build_after_a_move(build, tmp_path, monkeypatch):
    (tmp_path / "project/out").mkdir(parents=True)
    build(DOOR[:1] + SEAT, SEAT, tmp_path / "project/out/req.ttl", store=tmp_path / "project/store")
    moved = (tmp_path / "project").rename(tmp_path / "moved")
    monkeypatch.setattr(encoder, "_Encoder", None)
    [best] = ontogen.Ontology(moved / "store").review(1).links
    assert best.design.text == SEAT[0]


def test_a_later_round_compares_no_texts_until_they_change(build, examples, output, monkeypatch):
    def coming(cached=True):
        return LinkReview(Store(output), cache=cached).next(None, 20).links

    texts = [r.text for r in examples.requirements if r.language == "en"]
    for design in (texts[:12], [*texts[:11], texts[20]]):
        build(design, texts[20:23], output)
        first = coming()
        assert first == coming(cached=False)
        with monkeypatch.context() as patch:
            patch.delattr(Similarity, "_blocks")
            assert coming() == first


def test_it_can_be_turned_off(build, output, monkeypatch):
    monkeypatch.setattr(file_index, "_SMALLEST_INDEXED", 0)
    build(SEAT, output=output, cache=False)
    monkeypatch.setenv("ONTOGEN_NO_CACHE", "1")
    Store(build(SEAT, output=output).source, cache=True)
    assert list(output.parent.iterdir()) == [output]


def test_a_large_file_is_loaded_once_and_again_when_it_changes(build, output, monkeypatch):
    def texts(path=output):
        return [row["text"] for row in Store(path, cache=True).select(TEXTS)]

    writes, staged_store = [], file_index.staged_store
    monkeypatch.setattr(file_index, "staged_store", lambda *a: writes.append(1) or staged_store(*a))
    monkeypatch.setattr(file_index, "_SMALLEST_INDEXED", 0)
    build(SEAT, output=output)
    monkeypatch.setattr(store, "_load", None)
    assert (texts(), texts(), len(writes)) == (SEAT, SEAT, 1)

    output.write_bytes(output.read_bytes().replace(b"warm", b"cool"))
    cooling = [SEAT[0].replace("warm", "cool")]
    assert (texts(), len(writes)) == (cooling, 2)
    for path in output.parent.glob(".ontogen/cache/**/*.sst"):
        path.write_bytes(path.read_bytes()[::-1])
    assert (texts(), len(writes)) == (cooling, 3)
    clone = Path(shutil.copytree(output.parent, output.parent / "clone"))
    assert (texts(clone / "req.ttl"), len(writes)) == (cooling, 4)
