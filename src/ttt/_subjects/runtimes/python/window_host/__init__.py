"""Runs in the process of a tkinter or pygame program, and plays it as ttt commands."""
