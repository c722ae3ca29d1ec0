"""What a file's source and names suggest about how to call it. Probes have the last word."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ttt._guessing.reading import NUMBERED, token
from ttt._model.game import Game

_MOVE = re.compile(
    r"move|best|comp|cpu|\bai\b|bot|m[ia][nx]i?max|nega|alpha|choose|choice|pick|select|think|decide"
    r"|search|play\b|turn|strateg|engine|spot|action|solve|next|respon|reply|agent"
)
_HELPER = re.compile(
    r"print|draw|show|display|render|\bis\b|\bhas\b|check|valid|legal|avail|empty|free|possible|init"
    r"|reset|restart|new|create|clear|copy|score|eval|winner|full|human|user|person|main|undo|switch"
    r"|click|\btap|press|mouse"
)
_RISKY = re.compile(r"\b(open|unlink|rmtree|rmdir|rename|write\w*File\w*|write_text|rmSync)\(")
_COMMENTS = re.compile(r'(?m)^\s*(#|//).*|"""[\s\S]*?"""')
_SCREEN = re.compile(
    r"document|textContent|inner(Text|HTML)|\$\(|pygame|turtle|button|canvas|\.config", re.I
)
_PROMPTS = re.compile(r"\b(input|prompt|question|readline)\(")
BOARD = re.compile(
    r"board|brd|grid|state|cells|squares|field|table|spots|slots|boxes|tiles|matrix|layout|position"
    r"|spaces|^(b|g|s|bo|pos|arr|game|ttt)$"
)
OWN = re.compile(r"\b(ai|comp\w*|cpu|bot|machine|me|my|own|agent|pc|self|engine|robot|max\w*)\b")
OTHER = re.compile(
    r"\b(opp\w*|hu|human|enemy|other|user|person|rival|you|your|foe|them|their|min\w*)\b"
)
MARK = re.compile(r"player|mark|letter|symbol|turn|side|piece|token|colou?r|who|sign|char|^p$")
_FINISHED = re.compile(r"over|winner|done|finished|ended|won|\b(end|tie)\b")
_UNDER_WAY = re.compile(r"running|active|playing|going|started|in progress")
_TURN = re.compile(r"current|turn|to move|active player")


def words(name: str) -> str:
    """`aiPlayer` and `AI_PLAYER` both give `ai player`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name.rpartition(".")[2])
    return spaced.replace("_", " ").lower().strip()


def _is_mark(name: str, value: Any) -> bool:
    said = words(name)
    named = any(pattern.search(said) for pattern in (OWN, OTHER, _TURN)) or "player" in said
    counts = (
        re.search(r"move|choice|best|score|count|depth|win|turns|name", said) or type(value) is bool
    )
    return named and not counts and value in (None, "", "X", "O", "x", "o", 1, -1, 2)


class Parameter(NamedTuple):
    name: str
    optional: bool
    text: bool = False  # annotated as a string


class Function(NamedTuple):
    name: str
    source: str
    parameters: tuple[Parameter, ...]
    open: bool = False  # takes any arguments

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def sounds_like_a_move(self) -> bool:
        return bool(_MOVE.search(words(self.name))) and not _HELPER.search(words(self.name))


def _identifiers(source: str) -> set[str]:
    return set(re.findall(r"[\w$]+", source))


def _scalars(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [cell for _, item in value.get("dict", ()) for cell in _scalars(item)]
    return (
        [cell for item in value for cell in _scalars(item)] if isinstance(value, list) else [value]
    )


class Clues:
    def __init__(self, description: Mapping[str, Any], game: Game) -> None:
        self.game, self.data = game, description["data"]
        self._variables = set(description["variables"])  # given new values as the program runs
        self.source = _COMMENTS.sub("", description["source"])
        self.functions = {
            each["name"]: Function(
                each["name"],
                each["source"],
                tuple(Parameter(**parameter) for parameter in each["parameters"]),
                each["open"],
            )
            for each in description["functions"]
        }
        self._calls = {
            name: {each.name for each in self.functions.values() if each.short_name in named}
            for name, function in self.functions.items()
            for named in [_identifiers(function.source.partition("\n")[2] or function.source)]
        }

    def called_by(self, name: str) -> set[str]:
        found, pending = set[str](), [name]
        while pending:
            fresh = self._calls[pending.pop()] - found
            found |= fresh
            pending += fresh
        return found - {name}

    def wraps(self, outer: str, inner: str) -> bool:
        return inner in self.called_by(outer) and outer not in self.called_by(inner)

    def code_behind(self, function: Function) -> str:
        return "\n".join(
            self.functions[n].source for n in {function.name} | self.called_by(function.name)
        )

    def candidates(self) -> list[Function]:
        """Functions that might choose a move and are safe to try, the likeliest first."""

        def worth_trying(function: Function) -> bool:
            if function.sounds_like_a_move:
                return True
            code = self.code_behind(function)
            return not (
                _HELPER.search(words(function.name)) or _RISKY.search(code) or _PROMPTS.search(code)
            )

        return sorted(
            filter(worth_trying, self.functions.values()),
            key=lambda each: (not each.sounds_like_a_move, -len(self.called_by(each.name))),
        )

    def prompts(self, function: Function) -> bool:
        return bool(_PROMPTS.search(self.code_behind(function)))

    def makes_one_move(self, function: Function) -> bool:
        """Neither a whole game, nor a handler that needs a window or the program's own objects."""
        code = self.code_behind(function)
        whole_game = re.search(r"\bwhile\b", function.source) or re.search(
            "game|match|demo|test", words(function.name)
        )
        return (
            not whole_game
            and not _SCREEN.search(code)
            and not any(each.name in ("game", "state") for each in function.parameters)
        )

    def data_for(self, function: Function) -> dict[str, Any]:
        named = _identifiers(self.code_behind(function))
        return {name: v for name, v in self.data.items() if name.rpartition(".")[2] in named}

    def _is_blank_board(self, value: Any) -> bool:
        cells = list(value) if isinstance(value, str) else _scalars(value)
        cells = cells[1:] if len(cells) == self.game.cells + 1 else cells
        numbered = any(cells == [fill(n) for n in range(len(cells))] for fill in NUMBERED.values())
        return len(cells) == self.game.cells and (numbered or len(set(map(repr, cells))) <= 3)

    def own_keys(self) -> list[str]:
        """Boards that are dicts keyed by names, as `--board` writes them."""
        blank = [
            v["dict"] for v in self.data.values() if isinstance(v, dict) and self._is_blank_board(v)
        ]
        keys = [[key for key, _ in pairs] for pairs in blank if len(pairs) == self.game.cells]
        named = (
            each
            for each in keys
            if all(isinstance(key, str) and re.fullmatch(r"[^,]*[^,\d][^,]*", key) for key in each)
        )
        return [f"dict:{','.join(each)}" for each in named]

    def boards_for(self, function: Function) -> list[str]:
        """Globals that may hold the board, those with a telling name first."""
        found = [
            (not named, name)
            for name, value in self.data_for(function).items()
            for named in [BOARD.search(words(name))]
            if (self._is_blank_board(value) or (named and value in (None, [], {"dict": []})))
            and not re.search(r"empty|initial|start|blank|avail|free|weight", words(name))
        ]
        return [name for _, name in sorted(found)]

    def settings_for(self, function: Function) -> tuple[str, ...]:
        """Globals that a game loop would keep up to date between moves."""
        data = {
            name: value
            for name, value in self.data_for(function).items()
            if not BOARD.fullmatch(words(name))
        }
        variables = {
            n: v for n, v in data.items() if v is None or n.rpartition(".")[2] in self._variables
        }
        names_its_own = any(
            OWN.search(words(name)) and _is_mark(name, value) for name, value in data.items()
        )
        settings = []
        for name, value in variables.items():
            said = words(name)
            if _UNDER_WAY.search(said) and type(value) is bool:
                settings.append(f"{name}=true")
            elif _FINISHED.search(said) and value in (None, True, False, ""):
                settings.append(f"{name}={token(value)}")
            elif _is_mark(name, value):
                theirs = OTHER.search(said) or (
                    names_its_own and not OWN.search(said) and not _TURN.search(said)
                )
                settings.append(f"{name}={'other' if theirs else 'me'}")
        return tuple(settings)

    def outputs_for(self, function: Function) -> list[str]:
        """Globals that might be left holding the choice."""
        data = self.data_for(function)
        return [
            n
            for n, v in data.items()
            if len(_scalars(v)) <= 3 and not n.rpartition(".")[2].isupper()
        ] + [n for n in data if n.isupper() and re.search("move|choice|best", words(n))]

    def named_marks(self, function: Function) -> tuple[str, str] | None:
        """The engine's mark and the opponent's, where constants name them."""
        scalars = {
            words(name): value
            for name, value in self.data_for(function).items()
            if (type(value) is int and abs(value) <= 10)
            or (isinstance(value, str) and 0 < len(value.strip()) <= 12)
            if not re.search(r"score|depth|win|count|move|level|^(max|min)$", words(name))
        }
        own = {token(v) for said, v in scalars.items() if OWN.search(said)}
        theirs = {token(v) for said, v in scalars.items() if OTHER.search(said)} - own
        players = {
            token(v) for said, v in scalars.items() if re.fullmatch(r"player( \w{3,})?", said)
        }
        own, theirs = own or players - theirs, theirs or players - own
        if len(own) == 1 and not theirs and (mark := next(iter(own))) in "XOxo":
            theirs = {mark.translate(str.maketrans("XOxo", "OXox"))}
        return (own.pop(), theirs.pop()) if len(own) == len(theirs) == 1 and own != theirs else None

    @cached_property
    def literals(self) -> set[str]:
        return {a or b for a, b in re.findall(r'"([^"\n]*)"|\'([^\'\n]*)\'', self.source)}

    def mark_pairs(self) -> Iterator[tuple[int, tuple[str, str]]]:
        """Each with a cost: 0 where the source suggests it."""
        letters = "".join(text for text in self.literals if set(text) <= set("XOxo"))
        yield (0 if set(letters) & set("XO") or not letters else 2), ("X", "O")
        yield (0 if set(letters) & set("xo") else 2), ("x", "o")
        for pair in (("1", "-1"), ("1", "2")):
            yield (1 if letters else 0), pair
        yield from ((2, pair) for pair in (("1", "0"), ("X", '"0"'), ("true", "false")))

    def empties(self) -> Iterator[tuple[int, str]]:
        declared = [
            v
            for n, v in self.data.items()
            if re.search("empty|blank", words(n)) and not isinstance(v, list | dict)
        ]
        boards = [
            _scalars(v)
            for n, v in self.data.items()
            if BOARD.search(words(n)) and not isinstance(v, str) and self._is_blank_board(v)
        ]
        seen = {token(value) for value in declared}
        for cells in boards:
            last = self.game.cells - 1
            seen |= {
                n
                for n, fill in NUMBERED.items()
                if fill(last) == cells[-1] and cells[-1] != cells[-2]
            } or {token(cells[-1])}
        yield from ((0, each) for each in sorted(seen))
        for text in (" ", "", "-", "_", ".", "*", "#", "?", "E", "e"):
            if text in self.literals or text in " .":
                yield (1 if seen or text not in self.literals else 0), token(text)
        yield from ((1 if seen else 0, each) for each in ("null", "0"))
        yield from ((1, each) for each in (*NUMBERED, "-1"))

    def _outside(self, function: Function) -> str:
        """The file without a function and its helpers."""
        outside = self.source
        for name in {function.name} | self.called_by(function.name):
            outside = outside.replace(_COMMENTS.sub("", self.functions[name].source).strip(), "")
        return outside

    def is_used(self, function: Function) -> bool:
        return function.short_name in _identifiers(self._outside(function))

    def compared_with(self, function: Function, position: int) -> list[str]:
        """The numbers and words, other than marks, that a parameter is tested against."""
        name = re.escape(function.parameters[position].name)
        tests = re.findall(
            rf"""\b{name}\s*[=!<>]=*\s*(?:(\d+)\b|["'](\w\w+)["'])""",
            function.source.partition("\n")[2],
        )
        return list(dict.fromkeys(number or token(word) for number, word in tests))

    def constants_passed(self, function: Function, position: int) -> list[str]:
        """Literal arguments that the rest of the file gives to a function, such as its depth."""
        outside = self._outside(function)
        found = []
        inside = r"((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)"
        for call in re.findall(rf"\b{re.escape(function.short_name)}\({inside}\)", outside):
            arguments = [
                each.strip() for each in re.sub(r"\([^()]*\)|\[[^\]]*\]", "()", call).split(",")
            ]
            named = dict(re.findall(r"(\w+)\s*=\s*([^,]*)", ",".join(arguments)))
            positional = next((each for each in arguments[position:][:1] if "=" not in each), "")
            text = named.get(function.parameters[position].name, positional)
            if isinstance(self.data.get(text), int | str):
                found.append(token(self.data[text]))
            elif re.fullmatch(r"-?\d+|[Tt]rue|[Ff]alse", text):
                found.append(text.lower())
            elif not text and function.parameters[position].optional:
                found.append("default")
            elif quoted := re.fullmatch(r"""(["'])(\w+)\1""", text):
                found.append(token(quoted[2]))
        return list(dict.fromkeys(found))
