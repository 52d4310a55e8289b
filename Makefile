PYTHON ?= python3
INSTALLED := .venv/.installed

.PHONY: demo test lint

demo: $(INSTALLED)
	.venv/bin/heer demo

test: $(INSTALLED)
	.venv/bin/pytest -q

lint: $(INSTALLED)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
