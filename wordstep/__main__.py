"""`python -m wordstep` is the `wordstep` command."""

from wordstep.cli import main

if __name__ == "__main__":
    main(prog_name="wordstep")
