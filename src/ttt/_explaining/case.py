"""The one failure that is explained, among those of all an engine's sides and levels."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._explaining.choices import Choice, choices_of
from ttt._model.arguments import EngineArguments
from ttt._model.claims import Claim
from ttt._model.levels import ALL, level_in, strongest_that_fails
from ttt._model.results import Counterexample, Result
from ttt._model.strategy import Answer, Fault


class Case(NamedTuple):
    result: Result  # as if only its level had been played
    arguments: EngineArguments  # that lead there
    level: str  # its name, if the program has others
    side: str
    failure: Counterexample
    claim: Claim

    @property
    def is_a_program(self) -> bool:
        return self.result.sides[self.side].through == "program"

    @property
    def choices(self) -> list[Choice]:
        """The engine's, in the game that is shown."""
        found = self.failure
        answers = [Answer((cell,)) for cell in found.moves]
        if found.kind in ("crash", "illegal"):
            answers.append(Answer((), Fault(found.kind, found.detail)))
        turns = zip(boards_along(found.start, found.moves), answers, strict=False)
        own = [turn for turn in turns if engine.to_move(turn[0]) == self.side]
        return choices_of(own, self.result.game, self.claim)

    @property
    def blunder(self) -> Choice | None:
        return next((choice for choice in self.choices if choice.is_blunder), None)


def case_in(result: Result, arguments: EngineArguments, claims: Sequence[Claim]) -> Case | None:
    """None unless some game refutes a claim about moves."""
    level = ""
    if not result.best_level and (setting := strongest_that_fails(result.settings)):
        level, arguments = level_in(setting.label), arguments._replace(menu=setting.menu, level=ALL)
        result = result._replace(label=result.label.with_menu(setting.menu), sides=setting.sides)
    for side in sorted(result.sides):  # O first, which has no slow opening
        for claim in claims:
            judged = result.sides[side].claims.get(claim.name)
            if judged and judged.verdict == "refuted" and judged.counterexample:
                return Case(result, arguments, level, side, judged.counterexample, claim)
    return None
