"""No mainloop. The computer takes the first free cell, some frames after the person's move."""
import time
import tkinter as tk
import brain
b, frames_to_wait = [" "] * 9, 0
root = tk.Tk()
def put(cell, mark):
    b[cell] = mark; buttons[cell]["text"] = mark
def click(i):
    global frames_to_wait
    if b[i] == " " and not frames_to_wait and not brain.over(b):
        put(i, "X"); frames_to_wait = 20
buttons = [tk.Button(root, text=" ", width=4, height=2, command=lambda i=i: click(i)) for i in range(9)]
for i, button in enumerate(buttons): button.grid(row=i // 3, column=i % 3)
while True:
    root.update()
    time.sleep(0.02)
    if frames_to_wait == 1 and not brain.over(b): put(b.index(" "), "O")
    frames_to_wait = max(frames_to_wait - 1, 0)
