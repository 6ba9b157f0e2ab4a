PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
# The folder with the evaluation data and the baseline, which are not part of the project.
SHARED ?= ../shared

.PHONY: demo test lint install models bench

demo: $(READY)
	$(BIN)/ontogen build examples/tailgate-en.txt -o out/req.ttl
	$(BIN)/ontogen trace out/req.ttl "tailgate switch"

test: $(READY)
	$(BIN)/ontogen setup --thesauri
	$(BIN)/pytest -q

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[dev]"
	$(BIN)/python -m compileall -q ontogen
	touch $@

# Retrains the shipped classifiers from training/ and ontologies/.
models: $(READY)
	$(BIN)/python training/train_quality.py
	$(BIN)/python training/heads.py
