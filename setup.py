"""Finds what to install, so that a new sub-package or data file needs no entry anywhere.

The rooms lie beside `wordstep/` and install under it. The links in `wordstep/` are for mypy and import-linter; nothing
here follows them, since a checkout may have links turned off.
"""

import os
from pathlib import Path

from setuptools import setup

ROOMS = ("reader", "solver", "realizer", "evals", "frames", "lexicon")
FOLDERS = {"wordstep": "wordstep"} | {f"wordstep.{room}": room for room in ROOMS}


def find_files() -> dict[str, list[str]]:
    """Each package, with the files in it and in its data folders that are not its modules."""
    found: dict[str, list[str]] = {}
    for name, top in FOLDERS.items():
        for path, folders, files in os.walk(top):
            folder = Path(path)
            skipped = ROOMS if path == "wordstep" else ()
            folders[:] = sorted(each for each in folders if each[0] != "." and each not in ("__pycache__", *skipped))
            home = next(parent for parent in (folder, *folder.parents) if (parent / "__init__.py").exists())
            found.setdefault(".".join((name, *home.relative_to(top).parts)), []).extend(
                (folder / file).relative_to(home).as_posix()
                for file in sorted(files)
                if file[0] != "." and file not in skipped and not (folder == home and file.endswith(".py"))
            )
    return found


files = find_files()
setup(packages=list(files), package_dir=FOLDERS, package_data=files)
