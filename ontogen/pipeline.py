"""The build, from files to the ontology."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os.path import realpath
from pathlib import Path

from ontogen.analysis import analyse
from ontogen.cache import Cache
from ontogen.cached_stages import Stages
from ontogen.drafting import Draft, drafting
from ontogen.edits import (
    dismissed_synonyms,
    edit_labels,
    edit_links,
    edit_taxonomy,
    edit_triples,
    edits_for_build,
    link_verdicts,
)
from ontogen.errors import InputError
from ontogen.extractors.concepts import concept_triples
from ontogen.extractors.links import link_requirements, link_triples
from ontogen.extractors.parts import mention_triples, part_triples
from ontogen.extractors.quality import quality_triples
from ontogen.extractors.quality.storage import load_model
from ontogen.extractors.rules import rule_triples
from ontogen.extractors.synonyms import synonym_triples
from ontogen.extractors.taxonomy import taxonomy_triples
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.language.encoder import ENCODER_OF, Encoders
from ontogen.language.thesauri import load_thesauri
from ontogen.options import BuildOptions
from ontogen.outputs import Output, protect_specifications
from ontogen.rdf.formats import format_of
from ontogen.rdf.store_folder import check_store_folder
from ontogen.rdf.terms import Names
from ontogen.rdf.writer import write_ontology
from ontogen.readers import read_specification
from ontogen.readers.glossary import read_glossary
from ontogen.readers.triples import requirement_triples
from ontogen.records import Passage, Requirement, Specification
from ontogen.summary import BuildSummary
from ontogen.workers import available_cores

# Below this, a worker for the triples takes longer to start than it saves.
_FEWEST_FOR_A_DRAFTER = 4_000


def run_build(specs: Sequence[Path], output: Path, options: BuildOptions) -> BuildSummary:
    _check_sides(specs, options)
    names = Names(options.base_iri)
    edits = edits_for_build(output, options)
    notes: list[str] = []
    target = _checked_target(specs, output, options, options.force or edits.cover_output, notes)
    if options.quality_model:
        load_model(options.quality_model, ())

    specification = read_specification(specs, options.customer, options.reading)
    requirements = specification.requirements
    if specs and not requirements:
        raise InputError("No requirements found. `ontogen read --skipped` lists what was left out.")
    glossary = read_glossary(options.glossary, options.reading.language) if options.glossary else []
    languages = {item.language for item in requirements} | {item.language for item in glossary}
    notes += specification.notes
    jobs = options.jobs or available_cores()
    cache = Cache(output if options.cache else None)
    job = Job(options, Encoders(jobs, cache), load_thesauri(options, languages), notes.append)

    with _analysed(specification, job, cache, jobs, names) as (stages, draft):
        parts = [analysis.parts for analysis in stages.of_requirements]
        draft.share(requirement_triples, specification)
        draft.share(part_triples, requirements, parts)

        taxonomy = edit_taxonomy(specification, stages.taxonomy(glossary), edits, job)
        lexicon = taxonomy.lexicon
        draft.share(mention_triples, requirements, parts, lexicon.references, lexicon.signals)
        draft.share(taxonomy_triples, specification, taxonomy)
        draft.share(concept_triples, specification, lexicon)

        rules = stages.rules(taxonomy)
        draft.add(rule_triples(rules, names))

        synonyms = stages.synonyms(taxonomy, dismissed_synonyms(taxonomy, edits, job))
        draft.add(synonym_triples(synonyms, names))

        labels = edit_labels(requirements, stages.labels(), edits, job)
        draft.add(quality_triples(requirements, labels, names))

        verdicts = link_verdicts(requirements, edits)
        links = link_requirements(specification, taxonomy, rules, job, verdicts)
        links = edit_links(requirements, links, edits, job)
        draft.add(link_triples(links, names))

        draft.add(edit_triples(edits, names))
        statements = draft.finished()

    write_ontology(statements, names, target, options.store)
    cache.save()
    protect_specifications([*specs, *options.customer], {r.source.document for r in requirements})

    return BuildSummary(
        output=output,
        languages=dict(Counter(requirement.language for requirement in requirements)),
        skipped=dict(Counter(item.reason for item in specification.skipped)),
        concepts=len(lexicon.concepts),
        subconcept_links=sum(map(len, taxonomy.parents.values())),
        parts=sum(map(len, parts)),
        rules=len(rules.rules),
        quality_requirements=sum(map(bool, labels)),
        trace_links={"proposed": 0, **Counter(link.status.lower() for link in links)}
        if options.customer
        else {},
        busiest_concept=_busiest_concept(taxonomy),
        notes=tuple(notes),
        patterns=tuple(specification.patterns),
    )


def _check_sides(specs: Sequence[Path], options: BuildOptions) -> None:
    if not specs and (options.customer or not options.glossary):
        raise InputError("Name a specification to build, or only a --glossary to arrange.")
    if both := set(map(realpath, specs)) & set(map(realpath, options.customer)):
        name = Path(min(both)).name
        raise InputError(f"{name} is named as both the design and the --customer side.")


def _checked_target(
    specs: Sequence[Path], output: Path, options: BuildOptions, force: bool, notes: list[str]
) -> Output:
    format_of(output)
    inputs = (*specs, *options.customer, options.glossary, *map(Path, options.thesauri))
    advice = (
        f"To keep changes saved in Protégé, run `ontogen edits {output}`, then build with the "
        "--edits file that it names."
    )
    target = Output(output, (*inputs, options.edits), force, notes.append, advice)
    target.check()
    if options.store:
        check_store_folder(options.store)
    return target


@contextmanager
def _analysed(
    specification: Specification, job: Job, cache: Cache, jobs: int, names: Names
) -> Iterator[tuple[Stages, Draft]]:
    """The block runs on one core. The others encode in a first build, and draft in a rebuild."""
    requirements, method = specification.requirements, job.options.method
    to_encode = {
        name: {each.text for each in requirements if each.language == language}
        for language, name in ENCODER_OF.items()
        if method == "default"
    }
    with job.encoders.working_ahead(to_encode) as start_encoding:
        texts: list[Requirement | Passage] = [*requirements, *specification.passages]
        analyses = analyse(texts, method, jobs, cache, on_free_core=start_encoding)
        with_worker = jobs > 1 and cache.is_warm and len(requirements) >= _FEWEST_FOR_A_DRAFTER
        with drafting(names, with_worker) as draft:
            yield Stages(specification, analyses, job, cache), draft


def _busiest_concept(taxonomy: Taxonomy) -> str | None:
    lexicon = taxonomy.lexicon
    uses = Counter(reference.key for found in lexicon.references for reference in found)
    return lexicon.concepts[uses.most_common(1)[0][0]].label.text if uses else None
