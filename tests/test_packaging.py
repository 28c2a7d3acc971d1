"""The wheel holds every module and data file, whatever is added to the tree."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import wordstep

ROOT = Path(__file__).resolve().parent.parent
ROOMS = sorted(path.parent.name for path in ROOT.glob("*/__init__.py") if path.parent.name not in ("wordstep", "tests"))
NEWCOMERS = [
    "reader/new/__init__.py",
    "reader/new/deep/__init__.py",
    "reader/new/deep/rules.toml",
    "lexicon/data/new/words.txt.gz",
    "wordstep/pages/new.html",
]


def files_under(folder):
    return {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part[0] == "." or part == "__pycache__" for part in path.relative_to(folder).parts)
    }


@pytest.mark.parametrize("links", [True, False], ids=["with links", "links turned off"])
def test_a_wheel_built_from_the_sdist_holds_exactly_the_tree(tmp_path, links):
    for name in ("pyproject.toml", "setup.py", "LICENSE", "README.md"):
        if (ROOT / name).exists():
            shutil.copy(ROOT / name, tmp_path)
    for folder in ROOMS:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "wordstep", tmp_path / "wordstep", ignore=shutil.ignore_patterns(*ROOMS))
    for name in NEWCOMERS:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    expected = files_under(tmp_path / "wordstep")
    for room in ROOMS:
        expected |= {f"{room}/{name}" for name in files_under(tmp_path / room)}
        link = tmp_path / "wordstep" / room
        link.symlink_to(f"../{room}") if links else link.write_text(f"../{room}")

    built = subprocess.run([sys.executable, "-m", "build", "--no-isolation"], cwd=tmp_path, capture_output=True)

    assert built.returncode == 0, built.stderr.decode()
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == {f"wordstep/{name}" for name in expected}


@pytest.mark.parametrize("room", ROOMS)
def test_each_room_is_linked_for_mypy_and_import_linter(room):
    assert os.readlink(ROOT / "wordstep" / room) == f"../{room}"


def test_every_public_name_exists():
    assert [name for name in wordstep.__all__ if not hasattr(wordstep, name)] == []
    assert not hasattr(wordstep, "no_such_name")


def test_importing_wordstep_loads_none_of_its_parts():
    code = "import sys, wordstep; print([name for name in sys.modules if name.startswith('wordstep.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
