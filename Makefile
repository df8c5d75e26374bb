PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test test-deep lint bench openapi

serve: .venv/.has-serve
	$(BIN)/singleworld serve $(ARGS)

test: .venv/.has-dev
	$(BIN)/pytest -n auto $(ARGS)

test-deep:
	SINGLEWORLD_TEST_DEPTH=10 $(MAKE) test

lint: .venv/.has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-bench
	$(BIN)/python -m benchmarks $(ARGS)

openapi: .venv/.has-serve
	$(BIN)/singleworld openapi > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# The stem names the extra to install; serving needs none.
.venv/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".$(if $(filter serve,$*),,[$*])"
	touch $@
