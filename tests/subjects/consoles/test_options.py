"""A level is labelled in the words of the program's menu."""

import pytest

from ttt._subjects.consoles.options import words_of_option


@pytest.mark.parametrize(
    ("menu", "expected"),
    [
        ("1) Easy\n2) Very hard\nChoose 1 or 2 please: ", {"1": "Easy", "2": "Very hard"}),
        ("  [1] Fácil\n  [2] Imposible (minimax)\n> ", {"1": "Fácil", "2": "Imposible"}),
        ("1 - 简单\n2 - 困难\n请选择 (1-2): ", {"1": "简单", "2": "困难"}),
        ("Opponent: 1 dice, 2 mixed, 3 strong? ", {"1": "dice", "3": "strong"}),
        ("Enter 1 for easy or 2 for hard: ", {"1": "easy", "2": "hard"}),
        ("Level (1=Easy, 2=Hard): ", {"1": "Easy", "2": "Hard"}),
        ("1. Easy   2. Hard\n", {"1": "Easy", "2": "Hard"}),
        ("Easy (1) or Hard (2)? ", {"1": "Easy", "2": "Hard"}),
        ("[E]asy or [H]ard: ", {"e": "Easy", "H": "Hard"}),
        ("easy or hard? ", {"hard": "hard", "Z": "any other key", "": "Enter"}),
        ("X or O? ", {"X": "X", "o": "o"}),
        ("Go first (y/n)? ", {"y": "Go first y"}),
        ("Level (1 to 3): ", {"1": "Level 1", "3": "Level 3"}),
    ],
)
def test_an_answer_gets_the_words_beside_it(menu, expected):
    assert {answer: words_of_option(answer, menu) for answer in expected} == expected
