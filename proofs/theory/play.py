"""Legal positions: those that some sequence of legal moves reaches from the empty board."""

from proofs.theory.rules import board_from, cells_in


def any_play(rules):
    """A script whose models are the games, finished or not. Each ends in the position (x, o)."""
    last = rules.game.cells
    script = [
        rules.text,
        "; Move n, made on position (xn, on), is a legal one or none. Play may stop at any point",
        "; and then stays stopped, so that short games count too.",
        "(define-fun x0 () Cells none) (define-fun o0 () Cells none)",
    ]
    for ply in range(last):
        x, o, move = f"x{ply}", f"o{ply}", f"move{ply}"
        next_x, next_o = (x, f"(bvor {o} {move})") if ply % 2 else (f"(bvor {x} {move})", o)
        script += [
            f"(declare-const {move} Cells)",
            f"(assert (or (= {move} none) (may-take {x} {o} {move})))",
            f"(define-fun x{ply + 1} () Cells {next_x}) (define-fun o{ply + 1} () Cells {next_o})",
        ]
        if ply:
            script.append(f"(assert (=> (= move{ply - 1} none) (= {move} none)))")
    script += [
        f"(declare-const x Cells) (assert (= x x{last}))",
        f"(declare-const o Cells) (assert (= o o{last}))",
    ]
    return "\n".join(script) + "\n"


def moves_in(game, model):
    return [cell for ply in range(game.cells) for cell in cells_in(game, model[f"move{ply}"])]


def board_in(game, model):
    return board_from(game, model["x"], model["o"])
