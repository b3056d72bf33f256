import pytest

from spacy_joint_events.data.dates import date_of_parts, date_order, iso_date


@pytest.mark.parametrize(
    ("expected", "dates"),
    [
        ("2013-07-03", ["2013-07-03", " 2013/7/3", "20130703", "2013 Jul 3", "2013-July-03"]),
        ("2013-07-03T09:05:00", ["2013-07-03 09:05:00", "Wed, 03 Jul 2013 09:05:00 GMT"]),
        ("2013-07-03", ["2013-07-03Z", "2013-07-03 UTC", "2013 Jul 3-10"]),
        ("2013-07-03T09:05:00", ["20130703T090500Z", "2013-07-03T09:05:00.25+09:00"]),
        ("2013-07-03T00:00:00", ["July 3, 2013", "3 Jul 2013"]),
        ("2013-07", ["2013-7", "2013 Jul"]),
        ("2013", ["2013", "2013 Spring", "2013 Market 3", "2013 Jul-Aug"]),
        ("", [None, "", "yesterday", "03/07/2013", "1372842300"]),
        ("", ["2013-13-45", "2013-13", "20130229", "2013 Feb 30", "31 Jun 2013 09:05:00 GMT"]),
    ],
)
def test_spellings(expected, dates):
    assert [iso_date(date) for date in dates] == [expected] * len(dates)


@pytest.mark.parametrize(
    ("expected", "dates"),
    [
        ("2012-02-29", [("2012", "2", "29"), (" 2012 ", "February", "29\n")]),
        ("2013-09", [("2013", "Sept"), ("2013", "09", "31"), ("2013", "9", "9" * 30)]),
        ("2013", [("2013", "Spring", "3"), ("2013", "13", "45"), ("2013", None, "3")]),
        (None, [(None, "7", "3"), ("13", "7"), ("n.d.",), ("June",)]),
    ],
)
def test_a_citation_keeps_the_parts_that_make_a_date(expected, dates):
    assert [date_of_parts(*parts) for parts in dates] == [expected] * len(dates)


def test_times_are_ordered_across_zones():
    dates = ["03 Jul 2013 01:00 +0900", "02 Jul 2013 20:00 GMT", "2013-07-02T18:00-05:00", None]
    assert sorted([*dates[1:], dates[0]], key=date_order) == dates
