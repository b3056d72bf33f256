"""English function words. Trained weights depend on this list, so it is ours and fixed."""

STOP_WORDS = frozenset(
    """
    a about above across after against all along also although among an and another any are
    as at be because been before being below between both but by can could despite did do
    does during each either for from had has have he her here his how however i if in into
    is it its may might more most much must neither no nor not of off on only onto or other
    our out over per shall she should since so some such than that the their them then there
    therefore these they this those though through throughout thus to toward towards under
    until up upon us very via was we were what when where whereas whether which while who
    whom whose why will with within without would yet you
    """.split()
)
