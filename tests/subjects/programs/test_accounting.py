"""Each menu answer leads to a game, is left out for a reason, or is an obstacle."""

from ttt._subjects.programs.accounting import FOR_TWO, LEADS_BACK, STOPS, Ledger

UNANSWERED = "it asks something that ttt could not answer"


def ledger_with(*games):
    ledger = Ledger()
    for game in games:
        for length in range(len(game)):
            ledger.gave(game[:length])
        ledger.found_a_game(game)
    return ledger


def doubts(ledger):
    return [obstacle.why for obstacle in ledger.obstacles()]


def reasons(ledger):
    return [(each.menu, each.reason.partition(": ")[2]) for each in ledger.left_out()]


def test_answers_that_lead_to_games_need_no_account():
    for ledger in (Ledger(), ledger_with(()), ledger_with(("1",), ("2", "y", "Sam"))):
        assert (doubts(ledger), reasons(ledger)) == ([], [])


def test_an_answer_of_which_no_more_is_heard_is_an_obstacle():
    ledger = ledger_with(("1",))
    for menu in [("3",), ("2",), ("2", "y"), ("2", "y", "n")]:
        ledger.gave(menu)
    assert doubts(ledger) == [f"after '3', {UNANSWERED}", f"after '2', 'y', 'n', {UNANSWERED}"]
    assert reasons(ledger) == []


def test_a_first_question_that_leads_nowhere_is_an_obstacle():
    ledger = Ledger()
    ledger.gave(())
    assert len(doubts(ledger)) == 1


def test_a_control_beside_a_game_is_accounted_for_too():
    ledger = ledger_with(())
    ledger.gave(("Help",))
    assert doubts(ledger) == [f"after 'Help', {UNANSWERED}"]


def test_an_answer_leads_on_whatever_is_found_after_it():
    ledger = Ledger()
    ledger.gave(("1",))
    ledger.gave(("2",))
    ledger.found_a_game(("1", "y"))
    ledger.found_no_game(("2", "y"), STOPS)
    assert doubts(ledger) == []


def test_what_is_no_game_is_left_out_with_its_first_reason():
    ledger = ledger_with(("1",))
    ledger.found_no_game(("2",), FOR_TWO)
    ledger.found_no_game(("2",), STOPS)
    ledger.found_no_game(("3",), STOPS)
    ledger.found_no_game(("4",), LEADS_BACK)
    assert list(ledger.left_out()) == [
        (("2",), "it is no game against the computer: it is for two people"),
        (("3",), "it is no game against the computer: the program stops"),
        (("4",), "it is no game against the computer: it leads back to a menu"),
    ]
    assert doubts(ledger) == []


def test_it_is_named_by_the_first_answer_after_which_there_is_no_game():
    ledger = ledger_with(("1", "y", "hard"))
    ledger.found_no_game(("2", "Sam", "Kim"), FOR_TWO)
    ledger.found_no_game(("2", "quit"), STOPS)
    ledger.found_no_game(("1", "y", "back"), LEADS_BACK)
    ledger.found_no_game(("1", "y", "hard", "Exit"), STOPS)
    assert reasons(ledger) == [
        (("2",), FOR_TWO),
        (("1", "y", "back"), LEADS_BACK),
        (("1", "y", "hard", "Exit"), STOPS),
    ]


def test_an_answer_with_a_game_under_some_roll_is_not_left_out():
    ledger = ledger_with(("1", "y"))
    for menu in [(), ("1",), ("1", "y")]:
        ledger.found_no_game(menu, STOPS)
    assert reasons(ledger) == []


def test_a_doubt_stands_whatever_else_is_known_and_keeps_its_first_reason():
    ledger = ledger_with(("1",), ("2", "y"))
    ledger.found_no_game(("3",), FOR_TWO)
    for answer in "1234":
        ledger.doubt((answer,), "it is odd")
        ledger.doubt((answer,), "it is odder")
    assert doubts(ledger) == [f"after '{answer}', it is odd" for answer in "1234"]
