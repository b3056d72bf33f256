from dataclasses import replace
from itertools import combinations
from pathlib import Path

import networkx
import numpy as np
import pytest
from support.alignments import all_alignments, random_alignment_problem, score_by_the_paper

from spacy_joint_events.alignment.documents.names import ORGANISATION, PERSON, Name, clash, fullest
from spacy_joint_events.alignment.name_constraints import NameConstraint
from spacy_joint_events.pipeline.aligner_input import with_paragraphs

FAULTS = Path(__file__).parents[1] / "faults"


def named(kind, *texts):
    return fullest(Name(kind, tuple(text.lower().split()), text) for text in texts)


@pytest.mark.parametrize(
    ("kind", "one", "other", "clashes"),
    [
        (PERSON, "Paul Grant", "Grant", False),
        (PERSON, "Joe Biden", "Joseph R Biden", False),
        (PERSON, "Hillary Clinton", "Hillary Rodham Clinton", False),
        (PERSON, "Muammar Gaddafi", "Muammar Qaddafi", False),
        (PERSON, "Grant", "Hale", True),
        (PERSON, "Paul Grant", "Paula Grant", True),
        (PERSON, "Bill Clinton", "Hillary Clinton", True),
        (PERSON, "George W Bush", "George H W Bush", True),
        (ORGANISATION, "House Intelligence Committee", "Senate Intelligence Committee", True),
        (ORGANISATION, "Senate", "Senate Intelligence Committee", True),
        (ORGANISATION, "House", "White House", True),
        (ORGANISATION, "FBI", "CIA", True),
        (ORGANISATION, "Intelligence Committee", "Senate Intelligence Committee", False),
        (ORGANISATION, "FBI", "Federal Bureau Investigation", False),
        (ORGANISATION, "Goldman", "Goldman Sachs", False),
    ],
)
def test_which_names_clash(kind, one, other, clashes):
    assert clash(named(kind, one), named(kind, other)) == clashes
    assert clash(named(kind, other), named(kind, one)) == clashes


def test_a_shared_surname_is_no_bridge():
    assert clash(
        named(PERSON, "Clinton", "Bill Clinton"), named(PERSON, "Clinton", "Hillary Clinton")
    )


@pytest.mark.parametrize("seed", range(15))
def test_the_decoder_equals_brute_force_under_the_names(seed):
    problem, weights = random_alignment_problem(seed, (1, 3), (1, 3))
    grant, hale = named(PERSON, "Grant"), named(PERSON, "Hale")
    names = [(), grant, (), hale], [(), (), hale, grant if seed % 2 else ()]
    problem = replace(problem, names=NameConstraint(*names))
    # Every link is made tempting, so that the best alignment would bridge them.
    scores = problem.local_scores(weights) + 2

    def is_valid(links):
        graph = networkx.Graph([((0, i), (1, j)) for i, j in np.argwhere(links)])
        parts = (
            [names[side][n] for side, n in own] for own in networkx.connected_components(graph)
        )
        return not any(clash(*pair) for own in parts for pair in combinations(own, 2))

    def score(links):
        return score_by_the_paper(problem, links, weights) + 2 * links.sum()

    links, exact = problem.decode_within_names(scores, weights)
    assert exact and is_valid(links)
    assert score(links) == pytest.approx(
        max(map(score, filter(is_valid, all_alignments(problem)))), abs=1e-4
    )


@pytest.fixture
def chains(news):
    def find(text):
        document = news.get_pipe("cross_doc_aligner").document(
            news(with_paragraphs(news.make_doc(text)))
        )
        found = zip(
            document.items.arguments, document.names[len(document.items.predicates) :], strict=True
        )
        return {
            names[0].text: [text[a:b] for a, b in item.mentions] for item, names in found if names
        }

    return find


def test_two_people_have_two_chains(chains):
    found = chains((FAULTS / "two_people.txt").read_text())
    grant, hale = " ".join(found["Paul Grant"]), " ".join(found["Victor Hale"])
    assert (grant.count("Grant"), grant.count("Hale")) == (6, 0)
    assert (hale.count("Hale"), hale.count("Grant")) == (7, 0)


def test_a_title_chooses_among_those_with_one_surname(chains):
    found = chains(
        "Mrs. Anna Berg met Mr. Tom Berg in Oslo. Mrs. Berg praised the plan. Mr. Berg left early."
    )
    assert [len(found[name]) for name in ("Anna Berg", "Tom Berg")] == [2, 2]
    assert not any(text.startswith("Mr. ") for text in found["Anna Berg"])


def test_a_headlines_capitals_make_no_name(chains):
    found = chains("Glenn Beck Rips Progressivism at CPAC\n\nGlenn Beck attacked the Democrats.")
    assert "Glenn Beck" in found and not any("Rips" in name for name in found)
