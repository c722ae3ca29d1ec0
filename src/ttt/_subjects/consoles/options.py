"""Finds what a console's menu calls an answer. That is only a label, and decides nothing."""

import re

from ttt._subjects.programs.typed_answers import NONSENSE, last_line

_LONGEST_QUESTION = 40

# They begin with a letter, and end at a number, a sign, a gap, or an "or" before the next number.
_WORDS = r"[^\W\d](?:(?! or \d| and \d|  )[^\d,;:|/?!.()\[\]\t\n>=])*"
_JOINT = r"[\])'\"]?[ \t]*(?:[.):=>\u2013-]+|for\b|[ \t])[ \t]*"


def words_of_option(answer: str, menu: str) -> str:
    if answer in ("", NONSENSE):
        return "any other key" if answer else "Enter"
    if not answer.isdigit() and (len(answer) > 1 or answer.upper() in "XO"):
        return answer
    key = re.escape(answer)
    if match := re.search(rf"(?i)[\[(]({key})[\])]([^\W\d]+)", menu):  # (E)asy
        return match[1] + match[2]
    forms = [rf"(?im)^\W*{key}{_JOINT}({_WORDS})", rf"(?i)(?<![\w/-]){key}{_JOINT}({_WORDS})"]
    if re.search(r"[^\W\d] ?[\[(]\w[\])]\W*$", menu):  # Easy (1) or Hard (2)
        forms[1] = rf"(?i)(?:\bor )?((?:(?!or )[^\W\d]+ ?){{1,2}})[\[(]{key}[\])]"
    for form in forms:
        found = [words.strip(" -'\"") for words in re.findall(form, menu)]
        if found := [words for words in found if not re.match(r"(or|and|to)\b", words)]:
            return str(found[-1])
    question = re.sub(r"\s*[\[(].*", "", last_line(menu))[:_LONGEST_QUESTION]
    return f"{question} {answer}".strip()
