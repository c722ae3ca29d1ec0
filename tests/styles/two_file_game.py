import two_file_helpers as rules

cache = {}

def opponent(player):
    return "O" if player == "X" else "X"

def minimax_score(board, to_move, me):
    key = (str(board), to_move, me)
    if key in cache:
        return cache[key]
    winner = rules.get_winner(board)
    if winner:
        return 10 if winner == me else -10
    scores = [minimax_score(rules.make_move(board, m, to_move), opponent(to_move), me)
              for m in rules.legal_moves(board)] or [0]
    cache[key] = max(scores) if to_move == me else min(scores)
    return cache[key]

def minimax_ai(board, player):
    return max(rules.legal_moves(board),
               key=lambda m: minimax_score(rules.make_move(board, m, player), opponent(player), player))

def human_player(board, player):
    text = input(player + " to move (like B2): ").upper()
    return int(text[1]) - 1, "ABC".index(text[0])

def run(players):
    board, player = rules.new_board(), "X"
    while rules.legal_moves(board) and not rules.get_winner(board):
        rules.render(board)
        board = rules.make_move(board, players[player](board, player), player)
        player = opponent(player)
    print(rules.get_winner(board) or "Nobody", "wins")

if __name__ == "__main__":
    run({"X": human_player, "O": minimax_ai})
