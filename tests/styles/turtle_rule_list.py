import random
import turtle

wn = turtle.Screen()
wn.setup(360, 360)
pen = turtle.Turtle()
pen.hideturtle()
pen.penup()
squares = ["-"] * 9
combos = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]

def stamp(n, letter):
    squares[n] = letter
    pen.goto(n % 3 * 100 - 100, 70 - n // 3 * 100)
    pen.write(letter, align="center", font=("Arial", 48, "bold"))

def gaps(letter):
    found = []
    for combo in combos:
        values = [squares[n] for n in combo]
        if values.count(letter) == 2 and "-" in values:
            found.append(combo[values.index("-")])
    return found

def over():
    return "-" not in squares or any(squares[a] == squares[b] == squares[c] != "-" for a, b, c in combos)

def robot():
    # win, block, middle, corner, side
    for options in [gaps("o"), gaps("x"), [4], [0, 2, 6, 8], [1, 3, 5, 7]]:
        options = [n for n in options if squares[n] == "-"]
        if options:
            stamp(random.choice(options), "o")
            return

def tap(x, y):
    n = int((150 - y) // 100) * 3 + int((x + 150) // 100)
    if 0 <= n < 9 and squares[n] == "-" and not over():
        stamp(n, "x")
        if not over():
            robot()

wn.onclick(tap)
turtle.done()
