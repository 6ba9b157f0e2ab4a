"""The build, from files to the ontology."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from os.path import realpath
from pathlib import Path

from ontogen.analysis import Analysis, analyse
from ontogen.cache import Cache
from ontogen.cached_stages import Stages, cached_labels
from ontogen.drafting import Draft, PartsToState, parts_drafter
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
from ontogen.extractors.clusters import paper_taxonomy
from ontogen.extractors.concepts import collect_concepts, concept_triples
from ontogen.extractors.links import link_requirements, link_triples
from ontogen.extractors.quality import quality_triples
from ontogen.extractors.quality.storage import load_model
from ontogen.extractors.rules import mine_rules, rule_triples
from ontogen.extractors.rules.model import RuleSet
from ontogen.extractors.synonyms import suggest_synonyms, synonym_triples
from ontogen.extractors.synonyms.model import SynonymPair
from ontogen.extractors.taxonomy import arrange_concepts, taxonomy_triples
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.garbage import not_collecting
from ontogen.job import Job
from ontogen.language.encoder import ENCODER_OF, EncoderName, Encoders
from ontogen.language.thesauri import load_thesauri
from ontogen.options import BuildOptions
from ontogen.outputs import Output, protect_specifications
from ontogen.rdf.formats import format_of
from ontogen.rdf.store_folder import check_store_folder
from ontogen.rdf.terms import Names
from ontogen.rdf.writer import write_ontology
from ontogen.readers import read_specification
from ontogen.readers.glossary import GlossaryEntry, read_glossary
from ontogen.readers.triples import requirement_triples
from ontogen.records import Passage, Requirement, Specification
from ontogen.summary import BuildSummary
from ontogen.workers import available_cores

# Below this, a worker for the triples takes longer to start than it saves.
_FEWEST_FOR_A_DRAFTER = 4_000


def run_build(specs: Sequence[Path], output: Path, options: BuildOptions) -> BuildSummary:
    if not specs and (options.customer or not options.glossary):
        raise InputError("Name a specification to build, or only a --glossary to arrange.")
    if both := set(map(realpath, specs)) & set(map(realpath, options.customer)):
        name = Path(min(both)).name
        raise InputError(f"{name} is named as both the design and the --customer side.")
    names = Names(options.base_iri)
    edits = edits_for_build(output, options)
    notes: list[str] = []
    target = _target(specs, output, options, options.force or edits.cover_output, notes)
    target.check()
    if options.store:
        check_store_folder(options.store)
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

    draft = Draft(names)
    with ExitStack() as workers:
        to_encode = _texts_to_encode(specification, options)
        start_encoding = workers.enter_context(job.encoders.working_ahead(to_encode))
        texts: list[Requirement | Passage] = [*requirements, *specification.passages]
        analyses = analyse(texts, options.method, jobs, cache, on_free_core=start_encoding)
        # In a first build, the encoder keeps the other cores busy.
        has_idle_core = jobs > 1 and cache.is_warm
        start_on_parts = workers.enter_context(
            parts_drafter(has_idle_core and len(requirements) >= _FEWEST_FOR_A_DRAFTER)
        )
        of_requirements = analyses[: len(requirements)]
        stages = Stages(specification, job, cache)
        arrange = partial(_arrange, specification, glossary, analyses)
        with not_collecting():
            taxonomy = stages.run("taxonomy", Taxonomy, arrange, glossary)
        taxonomy = edit_taxonomy(specification, taxonomy, edits, job)
        parts = [analysis.parts for analysis in of_requirements]
        parts_draft = start_on_parts(
            PartsToState(requirements, parts, taxonomy.lexicon, names.base)
        )
        mine = partial(mine_rules, requirements, [a.chunks for a in of_requirements], taxonomy)
        rules = stages.run("rules", RuleSet, mine, taxonomy)
        # These triples need no vectors, so they are made while the other cores encode.
        draft.add(
            requirement_triples(specification, names),
            concept_triples(specification, taxonomy.lexicon, names),
            taxonomy_triples(specification, taxonomy, names),
            rule_triples(rules, names),
        )
        words = [analysis.words for analysis in of_requirements]
        dismissed = dismissed_synonyms(taxonomy, edits, job)
        suggest = partial(suggest_synonyms, specification, words, taxonomy, dismissed)
        pairs = sorted(map(sorted, dismissed))
        synonyms = stages.run("synonyms", list[SynonymPair], suggest, taxonomy, pairs)
        labels = edit_labels(
            requirements, cached_labels(requirements, words, job, cache), edits, job
        )
        verdicts = link_verdicts(requirements, edits)
        links = link_requirements(specification, taxonomy, rules, job, verdicts)
        links = edit_links(requirements, links, edits, job)
        draft.add(
            synonym_triples(synonyms, names),
            quality_triples(requirements, labels, names),
            link_triples(links, names),
            edit_triples(edits, names),
        )
        draft.merge(parts_draft())

    write_ontology(draft.with_snapshot(), names, target, options.store)
    cache.save()
    protect_specifications([*specs, *options.customer], {r.source.document for r in requirements})

    return BuildSummary(
        output=output,
        languages=dict(Counter(requirement.language for requirement in requirements)),
        skipped=dict(Counter(item.reason for item in specification.skipped)),
        concepts=len(taxonomy.lexicon.concepts),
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


def _target(
    specs: Sequence[Path], output: Path, options: BuildOptions, force: bool, notes: list[str]
) -> Output:
    format_of(output)
    inputs = (*specs, *options.customer, options.glossary, *map(Path, options.thesauri))
    advice = (
        f"To keep changes saved in Protégé, run `ontogen edits {output}`, then build with the "
        "--edits file that it names."
    )
    return Output(output, (*inputs, options.edits), force, notes.append, advice)


def _texts_to_encode(
    specification: Specification, options: BuildOptions
) -> dict[EncoderName, set[str]]:
    requirements = specification.requirements if options.method == "default" else []
    return {
        name: {requirement.text for requirement in requirements if requirement.language == language}
        for language, name in ENCODER_OF.items()
    }


def _arrange(
    specification: Specification,
    glossary: Sequence[GlossaryEntry],
    analyses: Sequence[Analysis],
    job: Job,
) -> Taxonomy:
    lexicon = collect_concepts(specification, [a.terms for a in analyses], glossary, job)
    if job.options.method == "paper":
        return paper_taxonomy(lexicon, [analysis.contexts for analysis in analyses], job)
    relations, parts = [a.relations for a in analyses], [a.parts for a in analyses]
    return arrange_concepts(specification, lexicon, relations, parts, job)


def _busiest_concept(taxonomy: Taxonomy) -> str | None:
    lexicon = taxonomy.lexicon
    uses = Counter(reference.key for found in lexicon.references for reference in found)
    return lexicon.concepts[uses.most_common(1)[0][0]].label.text if uses else None
