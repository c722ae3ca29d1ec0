"""Makes certificates for the tests and the claims."""

from ttt import certificate
from ttt._formats.certificate import certificate_text
from ttt._players.solver import Budget, Prover, position_of, solve
from ttt._players.solver.certifying import certify


def text_for(game, board=None):
    start, prover = position_of(board or "." * game.cells, game), Prover(Budget())
    value, best, _ = solve(start, prover)
    return "".join(certificate_text(certify(start, value, best, prover)))


def checked(text):
    """The certificate in this text, once the checker has accepted it."""
    certificate.check(proof := certificate.parse(text.splitlines()))
    return proof
