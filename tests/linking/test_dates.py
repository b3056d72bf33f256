import pytest

from spacy_joint_events.linking.dates import iso_date


@pytest.mark.parametrize(
    ("expected", "dates"),
    [
        ("2013-07-03", ["2013-07-03", " 2013/7/3", "20130703", "2013 Jul 3", "2013-July-03"]),
        ("2013-07-03T09:05:00", ["2013-07-03 09:05:00", "Wed, 03 Jul 2013 09:05:00 GMT"]),
        ("2013-07-03T00:00:00", ["July 3, 2013", "3 Jul 2013"]),
        ("2013-07", ["2013-7", "2013 Jul"]),
        ("2013", ["2013", "2013 Spring", "2013 Jul-Aug"]),
        ("", [None, "", "yesterday", "03/07/2013", "1372842300"]),
    ],
)
def test_spellings(expected, dates):
    assert [iso_date(date) for date in dates] == [expected] * len(dates)
