PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
# The folder with the evaluation data and the baseline, which are not part of the project.
SHARED ?= ../shared
SCORE = $(BIN)/python $(SHARED)/bench/score.py
SPEED = $(BIN)/python $(SHARED)/bench/speed.py --command $(BIN)/ontogen

.PHONY: demo test lint install models bench bench-baseline

demo: $(READY)
	$(BIN)/ontogen build examples/tailgate-en.txt -o out/req.ttl
	$(BIN)/ontogen trace out/req.ttl "tailgate switch"

test: $(READY)
	$(BIN)/ontogen setup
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
	$(BIN)/python training/synonyms.py
	$(BIN)/python training/conflicts.py
	$(BIN)/python training/clause_boundary.py

# score.py exits with 1 where a target is not met.
bench: $(READY)
	$(BIN)/ontogen setup --thesauri
	-$(SCORE) --command $(BIN)/ontogen --review
	-$(SCORE) --command $(BIN)/ontogen --args "--method paper"
	$(BIN)/python benchmarks/paper_taxonomy.py $(SHARED)
	$(BIN)/python benchmarks/paper_quality.py $(SHARED)
	$(BIN)/python benchmarks/quality_training.py $(SHARED)
	$(BIN)/python benchmarks/trace_links.py
	$(BIN)/python benchmarks/link_review.py $(SHARED)
	$(BIN)/python benchmarks/check_faults.py $(SHARED)
	$(SPEED) --size 10000 --against parse
	$(SPEED) --size 10000 --args "--method paper" --against parse
	$(SPEED) --size 7000 --lang de --against parse
	$(SPEED) --size 300 --runs 7
	$(SPEED) --size 300 --runs 7 --lang de
	-$(BIN)/python $(SHARED)/bench/rebuild.py --command $(BIN)/ontogen
	$(BIN)/python benchmarks/reading.py $(SHARED)/data/files
	$(BIN)/python benchmarks/reading.py --growth
	$(BIN)/python benchmarks/scale.py $(SHARED) out/bench
	$(BIN)/python benchmarks/endpoint.py $(SHARED) out/bench

# The baseline never changes, and is slow on large input. It has no `check` or `read` to score.
bench-baseline: $(READY)
	-$(SCORE) --command "$(BIN)/python $(SHARED)/bench/baseline.py"
	$(SPEED) --size 10000
	$(SPEED) --size 7000 --lang de
