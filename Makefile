PYTHON ?= python$(shell cat .python-version)
# The last Python that gensim, a peer in the benchmarks, has a build for.
GENSIM_PYTHON ?= python3.13
INSTALLED := .venv/.installed

.PHONY: demo test lint peers

demo: $(INSTALLED)
	.venv/bin/heer demo

test: $(INSTALLED)
	.venv/bin/pytest -q

lint: $(INSTALLED)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

peers: $(INSTALLED)
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable ".[spacy]" pykeen
	$(GENSIM_PYTHON) -m venv build/gensim
	build/gensim/bin/python -m pip install --quiet gensim

$(INSTALLED): pyproject.toml constraints.txt .python-version
	$(PYTHON) -m venv --clear .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
