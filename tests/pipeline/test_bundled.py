import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from support.validity import assert_valid_answer

import spacy_joint_events
from spacy_joint_events import Event, PipelineError
from spacy_joint_events.data.document import Document, Entity
from spacy_joint_events.formats.standoff.writing import format_entities, format_events
from spacy_joint_events.pipeline.adapter import annotate
from spacy_joint_events.pipeline.loading import PRETRAINED
from spacy_joint_events.training.bundle import evaluate_pipeline

TEXT = (
    "IL-10 inhibits the IL-2-induced expression of TNF-alpha in Boston. "
    "STAT1 was not phosphorylated on tyrosine."
)
EXPRESSION = "Gene_expression('expression', Theme='TNF-alpha')"


def summary(doc):
    return [(repr(event), event.score) for event in doc._.events]


def types_and_scores(doc):
    return [(event.type, event.score) for event in doc._.events]


def test_nested_events_from_raw_text(bundled):
    doc = bundled(TEXT)
    inhibition, *_, phosphorylation = doc._.events
    assert (inhibition.type, inhibition.trigger.text) == ("Negative_regulation", "inhibits")
    theme, cause = inhibition.arguments
    assert (theme.role, cause.role, cause.target.text) == ("Theme", "Cause", "IL-10")
    assert isinstance(theme.target, Event) and isinstance(cause.target, Span)
    assert EXPRESSION in map(repr, doc._.events)
    assert repr(phosphorylation).startswith("Phosphorylation('phosphorylated', Theme='STAT1'")
    assert phosphorylation.negated and not phosphorylation.speculated and not inhibition.negated
    assert all(0 <= event.score <= 1 for event in doc._.events)
    assert [entity.text for entity in doc.ents] == ["IL-10", "IL-2", "TNF-alpha", "STAT1"]
    assert doc[1].tag_ == "VBZ" and doc[0].dep_ == "nsubj"


def test_typography_changes_nothing(bundled):
    typeset = TEXT.replace("-alpha", "\u2010α").replace("-ind", "–ind").replace(" of ", "\xa0of\n")
    doc = bundled(typeset.replace("expression", "expres\xadsion"))
    assert types_and_scores(doc) == types_and_scores(bundled(TEXT))
    assert [entity.text for entity in doc.ents] == ["IL-10", "IL-2", "TNF\u2010α", "STAT1"]


def test_a_span_has_the_events_that_it_touches(bundled):
    doc = bundled(TEXT)
    first, second = doc.sents
    assert first._.events + second._.events == doc._.events
    assert second._.events == doc.ents[-1]._.events == doc._.events[-1:]


@pytest.mark.parametrize("text", ["", " ", "\n\n", ".", "Nothing happens here."])
def test_no_events(bundled, text):
    doc = bundled(text)
    assert (doc.text, doc._.events) == (text, [])


def test_given_entities_replace_the_recogniser(bundled):
    doc = bundled.make_doc("We saw the expression of hfoo and IL-2.")
    doc._.standoff = [(26, 29, "Protein")]
    assert list(map(repr, bundled(doc)._.events)) == ["Gene_expression('expression', Theme='foo')"]
    doc = bundled.make_doc(TEXT)
    doc._.standoff = []
    assert bundled(doc)._.events == []


def test_recognised_proteins_give_the_same_events_with_lower_scores(bundled):
    raw, given, marked = bundled(TEXT), bundled.make_doc(TEXT), bundled.make_doc(TEXT)
    given._.standoff = [(each.start_char, each.end_char, "Protein") for each in raw.ents]
    marked.ents = [marked.char_span(each.start_char, each.end_char, "Protein") for each in raw.ents]
    assert summary(bundled(marked)) == summary(bundled(given))
    lowered = [(name, pytest.approx(0.85 * score, abs=1e-4)) for name, score in summary(given)]
    assert summary(raw) == lowered


def test_events_survive_storage_and_processes(bundled):
    doc = bundled(TEXT)
    vocab = spacy.blank("en").vocab
    saved = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    copies = [
        *DocBin().from_bytes(saved).get_docs(vocab),
        Doc(vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        *bundled.pipe([TEXT] * 3, n_process=2, batch_size=1),
        pickle.loads(pickle.dumps(bundled))(TEXT),
    ]
    assert [summary(copy) for copy in copies] == [summary(doc)] * 7


def test_a_docs_events_do_not_depend_on_its_batch(bundled):
    texts = [TEXT, "", "CD40 binds TRAF2.", TEXT * 30]
    assert [summary(doc) for doc in bundled.pipe(texts)] == [summary(bundled(t)) for t in texts]


def run_python(program, folder):
    command = [sys.executable, "-W", "error::UserWarning", "-c", program]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout.strip()


def test_it_needs_no_import_and_leaves_other_programs_alone(bundled, tmp_path):
    program = f"""
import sys, spacy
spacy.blank("en")
assert not {{"ortools", "spacy_joint_events"}} & set(sys.modules)
assert not spacy.tokens.Doc.has_extension("events")
print(spacy.load({str(bundled.path)!r})({TEXT!r})._.events)
"""
    assert run_python(program, tmp_path) == str(bundled(TEXT)._.events)


def test_an_import_is_enough_to_read_saved_docs(bundled, tmp_path):
    DocBin(store_user_data=True, docs=[bundled(TEXT)]).to_disk(tmp_path / "docs.spacy")
    program = """
import spacy
vocab = spacy.blank("en").vocab
import spacy_joint_events
print(next(spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(vocab))._.events)
"""
    assert run_python(program, tmp_path) == str(bundled(TEXT)._.events)


def test_a_copied_sentence_does_not_inherit_wrong_offsets(bundled):
    copy = [*bundled(TEXT).sents][1].as_doc(copy_user_data=True)
    assert copy._.events == []
    assert [event.type for event in bundled(copy)._.events] == ["Phosphorylation"]


def test_the_docs_own_sentences_can_be_kept(bundled):
    words = "We measured the expression of IL-2 today".split()
    starts = [word in ("We", "IL-2") for word in words]
    keeping = spacy_joint_events.load(config={"components.genia_parser.use_doc_sentences": True})
    found = [
        len(nlp(Doc(nlp.vocab, words, sent_starts=starts))._.events) for nlp in (bundled, keeping)
    ]
    assert found == [1, 0]


def test_a_long_row_of_marks_is_one_token(bundled):
    assert len(bundled("IL-2 expression " + ")" * 5_000)) == 3


def test_another_component_can_be_initialised_beside_ours():
    nlp = spacy.load("spacy_joint_events")
    nlp.add_pipe("textcat_multilabel").add_label("RELEVANT")
    with nlp.select_pipes(enable="textcat_multilabel"):
        nlp.initialize()
    doc = nlp(TEXT)
    assert doc._.events and list(doc.cats) == ["RELEVANT"]


def test_a_recogniser_after_the_extractor_is_pointed_out():
    nlp = spacy_joint_events.add_to(spacy.blank("en"), entities="ents")
    nlp.add_pipe("entity_ruler")
    with pytest.raises(PipelineError, match="recogniser before it"):
        nlp(TEXT)


def test_adding_to_a_blank_pipeline_by_call_or_by_source(bundled):
    sourced = spacy.blank("en")
    for name in bundled.pipe_names:
        sourced.add_pipe(name, source=bundled)
    for nlp in (spacy_joint_events.add_to(spacy.blank("en")), sourced):
        assert summary(nlp(TEXT)) == summary(bundled(TEXT))


def test_the_extractor_alone_asks_for_its_parser(bundled):
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_event_extractor", source=bundled)
    with pytest.raises(PipelineError, match=r"parse named 'genia'.*add_to"):
        nlp(TEXT)


def test_own_entities_are_used_and_the_choice_is_saved(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "GENE", "pattern": "STAT1"}])
    spacy_joint_events.add_to(nlp, entities="ents", entity_labels={"GENE": "Protein"})
    assert "protein_recogniser" not in nlp.pipe_names
    nlp.to_disk(tmp_path)
    other = spacy.blank("en")
    other.add_pipe("entity_ruler").add_patterns([{"label": "GENE", "pattern": "STAT1"}])
    for each in (nlp, spacy.load(tmp_path), spacy_joint_events.add_to(other, tmp_path)):
        doc = each(TEXT)
        assert [event.type for event in doc._.events] == ["Phosphorylation"]
        assert [(entity.text, entity.label_) for entity in doc.ents] == [("STAT1", "GENE")]
        assert each("No gene here.")._.events == []
    with pytest.raises(PipelineError, match="already has"):
        spacy_joint_events.add_to(nlp)


@pytest.mark.filterwarnings("error::UserWarning")
def test_en_core_web_md_keeps_its_own_analysis(bundled, web):
    def analysis(doc):
        return [(t.text, t.tag_, t.dep_, t.head.i, t.lemma_, t.ent_type_) for t in doc]

    before = analysis(web(TEXT))
    doc = spacy_joint_events.add_to(web)(TEXT)
    assert analysis(doc) == before
    assert summary(doc) == summary(bundled(TEXT))


def test_another_parser_under_the_same_name_is_refused(bundled, web):
    nlp = spacy.blank("en")
    nlp.add_pipe("named_parser", config={"parse": "genia"}).initialize(pipeline=str(web.path))
    for name in ("protein_recogniser", "craft_parser", "joint_event_extractor"):
        nlp.add_pipe(name, source=bundled)
    with pytest.raises(PipelineError, match="labels that the component was not trained on"):
        nlp(TEXT)


def test_on_coarser_tokens_spans_widen_and_events_stay(bundled):
    words = TEXT.split()
    doc = Doc(bundled.vocab, words, [True] * (len(words) - 1) + [False], tags=["X"] * len(words))
    doc = bundled(doc)
    assert [token.text for token in doc] == words
    assert types_and_scores(doc) == types_and_scores(bundled(TEXT))
    assert doc._.event_entities[1].text == "IL-2-induced"


def test_an_embedded_pipeline_survives_bytes(bundled):
    copy = spacy.util.load_model_from_config(bundled.config)
    with pytest.raises(PipelineError, match="has no trained"):
        copy(TEXT)
    assert summary(copy.from_bytes(bundled.to_bytes())(TEXT)) == summary(bundled(TEXT))


def test_a_sentence_past_the_bounds_gets_a_valid_answer_marked_inexact(bundled):
    clause = "XYZ1 induces expression and binding of XYZ2 and "
    text = clause * 60 + "so on."
    starts = [n * len(clause) + offset for n in range(60) for offset in (0, 39)]
    entities = [Entity(f"T{n}", "Protein", at, at + 4) for n, at in enumerate(starts, 1)]
    (document,) = annotate(bundled, [Document(text, entities)])
    assert document.inexact == [(0, len(text))] and document.events
    assert_valid_answer(format_entities(document), format_events(document))


def test_it_is_small_and_has_a_card():
    folder = PRETRAINED / "genia"
    assert sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) < 30e6
    assert "GENIA Project" in (folder / "README.md").read_text(encoding="utf-8")


def test_it_has_not_seen_devel(bundled, devel):
    knowledge = bundled.get_pipe("joint_event_extractor").knowledge
    assert len(knowledge.documents) == 800 + 222
    assert not any(knowledge.has_read(gold.text) for gold in devel)


def test_the_scores_on_devel_are_the_published_ones(bundled, devel):
    metrics = evaluate_pipeline(bundled, devel)
    measured = {
        f"{condition}_{task}_f": [*rows.values()][-1]["f1"] / 100
        for condition, tasks in metrics.items()
        for task, rows in tasks.items()
    }
    # Another BLAS rounds otherwise, which can flip a few parsing decisions.
    assert measured == pytest.approx(bundled.meta["performance"], abs=0.01)
    for task, bar in ((1, 0.58), (2, 0.56), (3, 0.3)):
        assert measured[f"entities_given_task{task}_f"] >= bar
    assert measured["raw_text_task1_f"] >= 0.5


def test_a_text_whose_only_clue_is_far_from_its_protein_has_no_events(bundled):
    doc = bundled(
        "Patients who had been given IL-2 in the first week were well, but the effect was small."
    )
    assert doc._.events == []
