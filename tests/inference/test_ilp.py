import os
import random
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from spacy_joint_events.inference.clauses import Clause
from spacy_joint_events.inference.ilp import Program, SolverLimit


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_reaches_python_while_the_solver_works_and_nothing_is_printed(capfd):
    # A heaviest independent set, which takes far longer than the limit.
    rng, atoms = random.Random(0), [("x", n) for n in range(400)]
    program = Program({a: 1 + rng.random() for a in atoms}, max_nodes=10**9, max_seconds=1.5)
    for _ in range(4_000):
        program.add(Clause((), tuple(rng.sample(atoms, 2))))
    with (
        pytest.raises(KeyboardInterrupt),
        subprocess.Popen(["sh", "-c", f"sleep 0.7; kill -INT {os.getpid()}"]),
        suppress(SolverLimit),
    ):
        program.solve()
    assert capfd.readouterr().out == ""


@pytest.fixture(autouse=True)
def _as_in_a_terminal():
    """A job in the background starts with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
