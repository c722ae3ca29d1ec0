"""What names suggest. Every pattern that guessing holds a name against is in this table.

A name only suggests what to try, and in what order. What is then trusted comes from the probes.
"""

import fnmatch
import re
from functools import cache


class Names:
    """A kind of name, used as `"aiPlayer" in OWN`. In a pattern, `*` stands for any letters."""

    def __init__(self, any_word: str = "", whole: str = "") -> None:
        self._any_word, self._whole = _compiled(any_word), _compiled(whole)

    def __contains__(self, name: str) -> bool:
        words = _words(name)
        return any(map(self._any_word.match, words)) or bool(self._whole.match("_".join(words)))


def _compiled(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns.split())) or "(?!)")


@cache
def _words(name: str) -> list[str]:
    """`aiPlayer`, `AI_PLAYER` and `game.ai_player` all give `ai` and `player`."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", last_part(name))]


def last_part(name: str) -> str:
    return name.rpartition(".")[2]


# Functions
MOVE = Names(
    "*move* *best* *comp* cpu ai *bot* *m[ia][nx]*max* nega* alpha* choose* *choice* pick* select* "
    "think* decide* *search* *play *turn* strateg* engine *spot* action* solve* next* respon* "
    "reply agent"
)
HELPER = Names(
    "print* draw* show* display* render* is has check* *valid* *legal* avail* empty* free* "
    "possible* init* reset* restart* new* create* clear* copy* *score* eval* *winner* *full "
    "human* user* person* main undo* switch* *click* tap* *press* mouse*"
)
WINNER = Names("winner won win wins winning victory victor")
NOT_A_WINNER = Names("*move* cell* spot* can find* print* show* announce* declare* display* would")
ASKS_THE_PERSON = Names(whole="input raw_input prompt question readline read_line* read_sync")
TOUCHES_FILES = Names(whole="open unlink rmtree rmdir rename write*file* write_text rm_sync")
NUMPY_METHOD = Names(whole="flatten reshape diagonal ravel shape trace")
COURSE_TEMPLATE = {"initial_state", "player", "actions", "result", "minimax"}

# Parameters and variables: the board
BOARD = Names(
    "*board* brd *grid* *state cells squares *field* table spots slots boxes tiles matrix layout "
    "position* spaces",
    whole="b g s bo pos arr game ttt",
)
NOT_THE_BOARD = Names("empty* initial* start* blank* avail* free* weight*")
EMPTY = Names("empty* blank*")
CELL = Names(whole="[ijxyrce] idx index id cell square spot row col column move event ev evt")
FREE_CELLS = Names("avail* free* legal* moves options")
CHOICE = Names("*move* *choice* best*")

# The players
OWN = Names("ai comp* cpu bot machine me my own agent pc self engine robot max*")
OTHER = Names("opp* hu human* enemy other user person rival you your foe them their min*")
CROSS = Names("cross* x ex")
NOUGHT = Names("n[oa]ught* circle* o oh")
PLAYER = Names("*player*")
PLAYER_ALONE = Names(whole="player player_???*")
MARK = Names("*player* mark* *letter* *symbol* *turn* side piece token colo*r who* sign char*", "p")
TO_MOVE = Names("current* *turn", whole="active_player")
NOT_A_MARK = Names(
    "*move* *choice best *score* count* num* depth win* turns name level difficulty mode",
    whole="max min",
)

# The search
MAXIMISING = Names("maxi* mini* ismax*", whole="is_* max min m??_player m??_turn")
DEPTH = Names("*depth* level ply plies", whole="d")
LEVEL = Names("level")
LIMIT = Names("max* limit")
TURN_NUMBER = Names(whole="turn*")
ALPHA = Names(whole="alpha a")
BETA = Names(whole="beta b")

# The state of the game
FINISHED = Names("over gameover *winner done finished ended won end tie")
UNDER_WAY = Names("running *active playing *going *started progress")
