import pytest

from spacy_joint_events.alignment.documents.times import find_times, period_of

# A Wednesday.
TODAY = "2013-07-03"


@pytest.mark.parametrize(
    ("text", "date", "expected"),
    [
        ("He resigned on Friday.", TODAY, ["2013-06-28"]),
        ("He resigned on Wednesday.", TODAY, [TODAY]),
        ("He resigned last Wednesday.", TODAY, ["2013-06-26"]),
        ("He will resign on Friday.", TODAY, ["2013-07-05"]),
        ("The trial is scheduled to open on Monday.", TODAY, ["2013-07-08"]),
        ("He said on Monday that he would leave tomorrow.", TODAY, ["2013-07-01", "2013-07-04"]),
        ("It opened last year and closed last month.", TODAY, ["2012", "2013-06"]),
        ("It closed last month.", "2013-01-31", ["2012-12"]),
        ("It closed last week.", TODAY, ["2013-W26"]),
        ("It burned three days ago.", TODAY, ["2013-06-30"]),
        ("It burned last night.", "Wed, 03 Jul 2013 23:00:00 -0500", ["2013-07-02"]),
        ("She was elected in November.", TODAY, ["2012-11"]),
        ("They had a chance of losing in December.", TODAY, []),
        ("He is heading to Rome on Friday.", TODAY, ["2013-07-05"]),
        ("They met in June and July of 2009.", TODAY, ["2009-06", "2009-07"]),
        ("They met in August.", TODAY, ["2012-08"]),
        ("She will retire in March.", TODAY, ["2014-03"]),
        ("She was arrested on Dec. 30.", "2014-01-02", ["2013-12-30"]),
        ("It began on Monday, July 13, 2009.", TODAY, ["2009-07-13"]),
        ("It began on 13 July 2009, and ended on Friday.", None, ["2009-07-13"]),
        ("It closed on Friday, and opened last year.", "2013", ["2012"]),
        ("Theresa May may march on February 30.", TODAY, []),
        ("It was built 9999999999 years ago.", TODAY, []),
    ],
)
def test_times_are_resolved_against_the_date(news, text, date, expected):
    times = find_times(news.get_pipe("cross_doc_aligner").article(news(text)), period_of(date))
    assert [period.text for _, period in sorted(times.items())] == expected
