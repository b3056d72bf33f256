from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events import JointEventsError
from spacy_joint_events.formats.records.versions import Entry, current_contents, scratch_database

HISTORY = st.lists(
    st.tuples(
        st.sampled_from(["1", "01", "\ud800"]), st.sampled_from([None, 1, 2, 10]), st.booleans()
    )
)


@given(HISTORY)
def test_what_is_current_by_the_definition(history):
    entries = [Entry(*each, None if each[2] else n) for n, each in enumerate(history)]

    def undoes(later, entry):
        everything = later.deleted and later.version is None
        return later.id == entry.id and (everything or (later.version or 1) == (entry.version or 1))

    left = [
        entry
        for n, entry in enumerate(entries)
        if not entry.deleted and not any(undoes(later, entry) for later in entries[n + 1 :])
    ]
    expected = [
        entry.content
        for entry in left
        if not any(e.id == entry.id and (e.version or 1) > (entry.version or 1) for e in left)
    ]
    counts = Counter()
    assert list(current_contents(entries, counts)) == expected
    assert counts["documents"] == len(expected)
    assert counts.total() == sum(not entry.deleted for entry in entries)


def test_a_full_disk_is_explained():
    with pytest.raises(JointEventsError, match=r"full.*TMPDIR"), scratch_database() as database:
        database.execute("PRAGMA max_page_count = 3")
        database.execute("CREATE TABLE big AS SELECT zeroblob(100000)")
