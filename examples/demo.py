"""Reads the problems in problems.csv a word at a time through the public API, then solves each with the command."""

import csv
import subprocess
import sys
import time
from pathlib import Path

import wordstep

PAUSE = 0.08  # seconds between words, on a terminal


def read_aloud(text: str) -> None:
    """Print each word as the reader takes it, and after each sentence the frames that it gave."""
    reader, shown, starts = wordstep.Reader(), 0, True
    for token in wordstep.tokenize(text):
        if starts:
            reader.begin_sentence()
            shown = token.span[0]
        reader.apply_word(token)
        print(text[shown : token.span[1]], end="", flush=True)
        shown, starts = token.span[1], token.last
        if sys.stdout.isatty():
            time.sleep(PAUSE)
        if token.last:
            print("".join(f"\n    {frame}" for frame in reader.end_sentence().frames))


def main() -> None:
    with Path(__file__).with_name("problems.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            print(f"--- {row['id']} ".ljust(80, "-"))
            read_aloud(row["problem"])
            print(flush=True)
            subprocess.run([sys.executable, "-m", "wordstep", "solve", row["problem"]], check=False)
            print()
    print('Try your own: .venv/bin/wordstep solve "Tam has 9 figs. He eats 2. How many figs are left?"')


if __name__ == "__main__":
    main()
