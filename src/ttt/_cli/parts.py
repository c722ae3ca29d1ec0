"""`ttt solve --parts`: proves the parts that a folder lacks, one a core, and loads them all."""

import signal
from concurrent.futures import BrokenExecutor, as_completed
from pathlib import Path

from ttt._cli.progress import showing_progress
from ttt._model.errors import GaveUp
from ttt._players.solver import Prover, parts
from ttt._players.solver.position import Position


def prove_parts(folder: Path, start: Position, prover: Prover, jobs: int | None) -> None:
    import loky  # slow to import

    game, boards, budget = start.grid.game, parts.split(start), prover.budget
    missing = parts.missing_parts(folder, boards, game)
    done = len(boards) - len(missing)
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)  # this process ends the workers
    pool = loky.ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore_ctrl_c)
    try:
        with showing_progress("parts") as progress:
            running = {pool.submit(parts.prove_part, each, game, budget): each for each in missing}
            for future in as_completed(running):
                parts.save_part(folder, running.pop(future), game, future.result())
                done += 1
                progress(f"{done} of {len(boards)} are done")
    except (GaveUp, BrokenExecutor) as error:
        why = error if isinstance(error, GaveUp) else "A worker was killed."
        kept = f"{folder} holds {done} of {len(boards)} parts. Run it again to go on."
        raise GaveUp(f"{why} {kept}") from None
    finally:
        pool.shutdown(kill_workers=True)
    for board in boards:
        parts.load_part(parts.part_path(folder, board, game), start, prover)
