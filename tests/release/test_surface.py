"""The release's public surface may grow, and never shrinks."""

import spacy_joint_events
from release.common import STORED
from release.surface import surface
from spacy_joint_events import logic


def test_all_that_the_release_offered_is_still_offered():
    offered = (STORED / "surface.txt").read_text().splitlines()
    assert sorted(set(offered) - surface()) == []


def test_a_formula_can_read_all_that_the_release_documented():
    seen = []

    @logic.global_formula("release_reads_the_world")
    def read(world):
        words, tags = world.sentence.words, world.sentence.tags
        assert "Binding" in world.schema.event_types
        for i, j, role in world.roles:
            assert j in world.candidates(i) and i in world.governors(j)
            if (i, "Binding") not in world.types:
                continue
            assert i in world.events and i not in world.sites
            clue = words[world.sentence.host(i)]
            seen.append((clue, tags[i], *world.types_of(i), role, world.entity_type(j)))
            yield logic.never(logic.event_type(i, "Binding"))

    config = {"components.joint_event_extractor.hard": ["release_reads_the_world"]}
    events = spacy_joint_events.load(config=config)("CD40 binds TRAF2.")._.events
    assert ("binds", "VBZ", "Binding", "Theme", "Protein") in seen
    assert all(event.type != "Binding" for event in events)
