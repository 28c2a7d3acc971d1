# Each target does its own set-up in .venv. Choose the interpreter with `make test PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: help demo test lint bench

help:
	@echo "make demo    watch some problems being read and answered"
	@echo "make test    run the tests"
	@echo "make lint    check style, types, complexity and the import rules"
	@echo "make bench   measure speed and memory; FILES='a.jsonl b.csv' gives the problems"

demo: .venv/has-wordstep
	@$(BIN)/python examples/demo.py

test: .venv/has-dev-tools
	$(BIN)/pytest

lint: .venv/has-dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p wordstep
	$(BIN)/mypy --strict $(wildcard benchmarks/*.py examples/*.py scripts/*.py)
	$(BIN)/lint-imports
	$(BIN)/python scripts/structure.py

bench: .venv/has-wordstep
	@$(BIN)/python benchmarks/run.py $(FILES)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("wordstep needs Python 3.11 or later; set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/has-wordstep: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-dev-tools: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/has-wordstep
