"""The integer linear program behind MAP inference."""

from collections.abc import Mapping
from typing import Any

from ..errors import JointEventsError
from .clauses import Atom, Clause

TOLERANCE = 1e-6

# How true each atom is. Those at zero are left out.
Values = dict[Atom, float]


class SolverLimit(Exception):
    """The solver ran out of nodes or time before it proved an optimum."""


class Program:
    """Maximise the scores of the true atoms, less the penalties of violated soft clauses.

    Atoms that have no score are false. Only atoms that some clause names become
    variables: any other is true just when its score is positive.
    """

    def __init__(self, scores: Mapping[Atom, float], *, max_nodes: int, max_seconds: float) -> None:
        self._scores = scores
        self._clauses: list[tuple[Clause, float | None]] = []
        self._gainful = {atom: 1.0 for atom, score in scores.items() if score > 0}
        self._relaxation = _Solver("GLOP", scores, max_seconds)
        self._max_nodes, self._max_seconds = max_nodes, max_seconds

    def add(self, clause: Clause, penalty: float | None = None) -> None:
        """A hard clause, or a soft one with its penalty for each missing literal."""
        self._clauses.append((clause, penalty))
        self._relaxation.add(clause, penalty)

    def solve_relaxation(self) -> Values:
        """An optimum of the LP. If it is integral, it is one of the ILP."""
        return self._complete(self._relaxation.solve())

    def solve(self) -> Values:
        integer = _Solver("SCIP", self._scores, self._max_seconds, self._max_nodes)
        for clause, penalty in self._clauses:
            integer.add(clause, penalty)
        return self._complete({atom: round(value) for atom, value in integer.solve().items()})

    def _complete(self, values: Values) -> Values:
        return {
            atom: value for atom, value in (self._gainful | values).items() if value > TOLERANCE
        }


class _Solver:
    def __init__(
        self, name: str, scores: Mapping[Atom, float], max_seconds: float, max_nodes: int = 0
    ) -> None:
        # Imported late, because it is slow to load and reading saved Docs has no use for it.
        from ortools.linear_solver import pywraplp

        self._scores = scores
        self._variables: dict[Atom, Any] = {}
        self._solver = pywraplp.Solver.CreateSolver(name)
        self._solver.SetTimeLimit(int(1000 * max_seconds))
        self._objective = self._solver.Objective()
        self._objective.SetMaximization()
        self._integer = not name.startswith("GLOP")
        self._parameters = pywraplp.MPSolverParameters()
        if self._integer:
            self._parameters.SetDoubleParam(self._parameters.RELATIVE_MIP_GAP, 0.0)
            # SCIP would take Ctrl-C for a limit of its own, and say so on standard output.
            self._solver.SetSolverSpecificParametersAsString(
                f"limits/nodes = {max_nodes}\nmisc/catchctrlc = FALSE"
            )
        else:
            # Presolving would throw away the basis of the round before.
            self._parameters.SetIntegerParam(
                self._parameters.PRESOLVE, self._parameters.PRESOLVE_OFF
            )

    def add(self, clause: Clause, penalty: float | None) -> None:
        coefficients = dict.fromkeys(clause.positive, 0)
        for atom in clause.positive:
            coefficients[atom] += 1
        for atom in clause.negative:
            coefficients[atom] = coefficients.get(atom, 0) - 1
        row = self._solver.RowConstraint(
            clause.needed - len(clause.negative), self._solver.infinity(), ""
        )
        for atom, coefficient in coefficients.items():
            variable = self._variables.get(atom)
            if variable is None:
                if atom not in self._scores:
                    continue
                variable = self._variables[atom] = self._solver.Var(0, 1, self._integer, "")
                self._objective.SetCoefficient(variable, self._scores[atom])
            row.SetCoefficient(variable, coefficient)
        if penalty is not None:
            shortfall = self._solver.NumVar(0, self._solver.infinity(), "")
            self._objective.SetCoefficient(shortfall, -penalty)
            row.SetCoefficient(shortfall, 1)

    def solve(self) -> Values:
        status = self._solver.Solve(self._parameters)
        if status == self._solver.INFEASIBLE:
            raise JointEventsError(
                "The hard formulae contradict each other. Each of your own should hold in a world "
                "where nothing is true."
            )
        if status != self._solver.OPTIMAL:
            raise SolverLimit
        return {atom: variable.solution_value() for atom, variable in self._variables.items()}
