PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-connectors test-spark lint bench docs clean

demo: $(VENV)/.has-base
	$(BIN)/robustsql demo

test: $(VENV)/.has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

# These pin an older DuckDB, so they have an environment of their own. They start servers, so
# they need PostgreSQL and MariaDB installed.
test-connectors:
	$(MAKE) VENV=$(VENV)-connectors $(VENV)-connectors/.has-connectors
	$(VENV)-connectors/bin/pytest tests/data/connectors tests/data/reading tests/data/writing \
		tests/workspace/test_no_loss.py

# These start a Spark cluster on this machine, and need Java 17 or later.
test-spark: $(VENV)/.has-test-spark
	$(BIN)/pytest tests/engine/spark

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python .ci/templates_render.py
	$(BIN)/sqlfluff lint sql

# LensKit brings PyTorch and an older pandas, so the benchmarks have their own environment too.
bench:
	$(MAKE) VENV=$(VENV)-bench $(VENV)-bench/.has-test $(VENV)-bench/.has-bench $(VENV)-bench/.has-spark
	$(VENV)-bench/bin/python -m benchmarks $(ONLY)

docs: $(VENV)/.has-base
	$(BIN)/python -m tests.reference

clean:
	rm -rf .venv* dist demo

$(VENV)/.has-base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.has-%: $(VENV)/.has-base
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
