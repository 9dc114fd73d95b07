PYTHON ?= python3
BIN := .venv/bin
PARALLEL := --numprocesses auto --maxprocesses 4

.PHONY: serve build check test test-spark lint bench browser

serve: .venv/has-package
	$(BIN)/metrics-core serve

build: .venv/has-package
	$(BIN)/metrics-core build

# Before each commit: lint, and the tests that need no browser, no built site and no second install.
check: lint
	$(BIN)/pytest --quiet $(PARALLEL) -m "not builds" --ignore tests/browser

test: .venv/has-dev browser
	$(BIN)/pytest $(PARALLEL)

# Real local Spark, which needs Java. A test that hangs ends the run, and Java ends with Python.
test-spark: .venv/has-dev .venv/has-spark
	$(BIN)/pytest -o faulthandler_timeout=600 -o faulthandler_exit_on_timeout=true \
		tests/engines/on_spark.py

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict metrics_core build.py $(wildcard benchmarks scripts)
	$(BIN)/lint-imports
	$(BIN)/deno lint
	$(BIN)/deno fmt --check

bench: .venv/has-bench browser
	$(BIN)/python -m benchmarks

browser: .venv/has-dev
	$(BIN)/python -m scripts.chromium

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-package: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-dev .venv/has-bench .venv/has-spark: .venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@ .venv/has-package
