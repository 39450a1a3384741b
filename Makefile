PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint catalogue index

demo: .venv/installed
	$(BIN)/milpkit retrieve examples/warehouses
	$(BIN)/milpkit generate examples/warehouses -n 20 -o demo-out --overwrite
	$(BIN)/milpkit report examples/warehouses demo-out -o demo-report.html
	@echo "The instances are in demo-out/instances, and the report is demo-report.html"

test: lint
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Run these two after changing a builtin formulation; the index also after changing the weights.
catalogue: .venv/installed
	$(BIN)/python docs/catalogue.py > docs/catalogue.md

index: .venv/installed
	$(BIN)/milpkit library index --library builtin --jobs 2 -o plugins/milpkit_plugins/libraries/builtin/index.npz

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	$(BIN)/python -m compileall -q core plugins
	touch $@
