"""The tree of rolls is walked whole, or the answer says why not. No process is started here."""

from fractions import Fraction

import pytest

from ttt._model.obstacles.of_functions import (
    RollsChanged,
    RollsTooSlow,
    TooManyRolls,
    UnseenSource,
    Waited,
)
from ttt._model.strategy import Answer, Fault
from ttt._model.subject import Turn
from ttt._subjects.functions import enumeration
from ttt._subjects.functions.enumeration import Enumerator, RollBudget
from ttt._subjects.runtimes.python.chance.rolls import Rolls

EMPTY, LATER, LAST = ".........", "XO.......", "XOXOXOOX."
CLOCK = UnseenSource("the clock")


class Dice:
    """Stands for a host. Its engine is given `roll(n)`, and returns a cell or an Answer."""

    def __init__(self, engine, max_reruns=None, seconds=0.0, budget=None, **facts):
        self.engine, self.seconds, self.facts = engine, seconds, facts
        self.cap = max_reruns or enumeration.MOST_RERUNS
        self.budget = budget or RollBudget(max_reruns, 60)
        self.batches = []

    def run(self, side, boards, scripts):
        self.batches += [len(scripts)] if scripts else []
        return [self._once(script) for _board, script in zip(boards, scripts, strict=True)]

    def _once(self, script):
        rolls = Rolls(script, self.cap)
        answer = self.engine(rolls.below)
        if isinstance(answer, int):
            answer = Answer((answer,), rolls=(rolls.replay_script(),) if rolls.given else None)
        chance = tuple(map(str, rolls.chance))
        facts = {"capped": rolls.capped, "chance": chance, "seconds": self.seconds, **self.facts}
        return Turn(answer, widths=tuple(rolls.widths), **facts)

    def answer(self, board=EMPTY, side="X"):
        self.batches = []
        (answer,) = Enumerator(self, self.budget).answers(side, [board])
        return answer

    @property
    def runs(self):
        return sum(self.batches)


@pytest.fixture
def few(monkeypatch):
    """The same rules on a smaller scale."""
    monkeypatch.setattr(enumeration, "FEW_RERUNS", 16)


def coins(count):
    return lambda roll: sum(roll(2) for _ in range(count))


def test_an_engine_that_does_not_roll_is_asked_once_on_each_board():
    dice = Dice(lambda roll: 4)
    assert Enumerator(dice, dice.budget).answers("X", [EMPTY, LATER]) == [Answer((4,))] * 2
    assert dice.batches == [2]


def test_an_uneven_tree_gives_every_cell_with_its_chance_and_its_rolls():
    dice = Dice(lambda roll: 7 if roll(3) == 0 else 5 + roll(2) * 2)
    chances = (Fraction(1, 3), Fraction(2, 3))
    assert dice.answer() == Answer((5, 7), chances=chances, rolls=("2,0", "0"), ways=(2, 3))
    assert dice.runs == 5


def test_one_path_in_thousands_is_found():
    dice = Dice(lambda roll: int([roll(9) for _ in range(4)] == [3, 8, 0, 5]))
    assert dice.answer().chances == (Fraction(6560, 6561), Fraction(1, 6561))
    assert dice.batches[:6] == [1, 1, 2, 4, 8, 16]
    assert (dice.runs, max(dice.batches)) == (6561, 2000)


def test_what_one_run_shows_is_kept_for_the_whole_answer():
    first, second = Fault("crash", "first"), Fault("illegal", "second")
    outcomes = [
        Answer((1,)),
        Answer((2,)),
        Answer((), second, excuse=CLOCK),
        Answer((), first, excuse=Waited(), slow=True),
    ]
    answer = Dice(lambda roll: outcomes[roll(4)]).answer()
    assert (answer.cells, answer.fault) == ((1, 2), first)
    assert answer.chances == (Fraction(1, 4), Fraction(1, 4))
    assert (answer.excuse, answer.slow, answer.unenumerated) == (Waited(), True, None)


@pytest.mark.parametrize("lost_batch", [0, 1])
def test_a_run_that_is_lost_is_never_passed_over(lost_batch):
    class Careless(Dice):
        def run(self, side, boards, scripts):
            is_lost = len(self.batches) == lost_batch
            runs = super().run(side, boards, scripts)
            return [] if is_lost else runs

    with pytest.raises(ValueError, match="shorter"):
        Careless(coins(2)).answer()


def test_the_odds_are_unknown_for_a_set_of_moves_and_for_a_loop():
    assert Dice(lambda roll: Answer((0, 1) if roll(2) else (2,))).answer()[:3] == (
        (0, 1, 2),
        None,
        None,
    )
    assert Dice(coins(1), looped=True).answer().chances is None


def test_max_reruns_is_the_size_of_the_largest_tree_that_is_walked():
    assert Dice(coins(3), max_reruns=8).answer().unenumerated is None
    answer = Dice(coins(3), max_reruns=7).answer()
    assert (answer.unenumerated, answer.chances) == (TooManyRolls(EMPTY, 7), None)


def test_the_default_cap_is_a_million():
    assert Dice(coins(20)).answer().unenumerated == TooManyRolls(EMPTY, 1_000_000)


def test_one_very_wide_roll_is_sampled_from_both_ends():
    dice = Dice(lambda roll: roll(10_001))
    answer = dice.answer()
    assert answer.unenumerated == TooManyRolls(EMPTY, 10_000)
    assert answer.cells == (0, *range(9993, 10_001))


def test_a_roll_is_very_wide_only_past_the_few_reruns(few):
    assert Dice(lambda roll: roll(16) + roll(2)).answer().unenumerated is None
    assert Dice(lambda roll: roll(17), max_reruns=17).answer().unenumerated is None


def test_a_source_in_any_one_run_ends_the_proof_and_leaves_only_a_sample():
    dice = Dice(lambda roll: Answer((0,), unenumerated=CLOCK) if coins(9)(roll) == 1 else 1)
    assert (dice.answer().unenumerated, dice.runs) == (CLOCK, 12)


def test_rolls_that_differ_when_asked_again_are_not_taken_for_a_whole_tree():
    widths = iter([3, 2, 2])
    assert Dice(lambda roll: roll(next(widths))).answer().unenumerated == RollsChanged(EMPTY)


def test_only_later_boards_of_the_same_side_are_sampled_once_a_proof_is_lost():
    lost = Dice(coins(3), max_reruns=4)
    obstacle = lost.answer(LATER).unenumerated
    other = Dice(coins(2), budget=lost.budget)  # another process of the same pool
    assert other.answer("XOX......").unenumerated == obstacle
    assert other.answer(LAST).unenumerated == obstacle
    assert other.answer("OX.......").unenumerated is None
    assert other.answer(EMPTY).unenumerated is None
    assert other.answer(LAST, side="O").unenumerated is None
    lost.answer(EMPTY, side="O")
    assert f" on {EMPTY} " in str(other.answer(LAST, side="O").unenumerated)


@pytest.mark.parametrize(
    ("count", "seconds", "max_reruns", "is_whole"),
    [
        (3, 100, None, True),  # few re-runs are always allowed
        (4, 100, None, True),
        (5, 1.9, None, True),  # 31 timed runs, and 58.9 s
        (5, 2, None, False),
        (5, 100, 32, True),
    ],
)
def test_the_default_cap_is_one_of_processor_time(few, count, seconds, max_reruns, is_whole):
    answer = Dice(coins(count), max_reruns, seconds).answer()
    assert answer.unenumerated == (None if is_whole else RollsTooSlow(EMPTY, 60))


def test_a_tree_that_is_far_too_slow_is_given_up_as_soon_as_that_is_clear(few):
    dice = Dice(coins(19), seconds=1)
    assert (dice.answer().unenumerated, dice.runs) == (RollsTooSlow(EMPTY, 60), 12)


def test_a_moment_is_too_little_to_judge_by(few):
    def answer(seconds):
        return Dice(coins(5), seconds=seconds, budget=RollBudget(None, 0)).answer()

    assert answer(0.008).unenumerated is None
    assert answer(0.0081).unenumerated == RollsTooSlow(EMPTY, 0)


def test_the_time_is_for_all_of_a_sides_large_trees_together(few):
    small = Dice(coins(4), seconds=1)
    small.answer()
    Dice(coins(3), seconds=1, budget=small.budget).answer()
    assert small.budget.spent == {"X": 0, "O": 0}
    large = Dice(coins(5), seconds=0.75, budget=small.budget)
    assert [large.answer().unenumerated is None for _ in range(3)] == [True, True, False]
    assert large.answer(side="O").unenumerated is None
    assert large.budget.spent["O"] == 31 * 0.75
