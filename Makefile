# Each target installs what it needs into .venv, at the versions in requirements.lock.
PYTHON ?= python3
VENV ?= .venv
PY = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)/python
INSTALL = $(PY) -m pip install --disable-pip-version-check -c requirements.lock -e

.PHONY: run lab solutions quick test lint book reference-runs lock

run: $(VENV)/.core  # the example; or make run ARGS="comments.csv -p K 4"
	$(PY) -m commtrust run $(ARGS)

lab: $(VENV)/.lab  # your own copy of the notebooks, without the exercises' solutions
	test -d my_notebooks || $(PY) -m commtrust students my_notebooks
	$(PY) -m jupyterlab my_notebooks/00_overview.ipynb --ServerApp.root_dir=.

solutions: $(VENV)/.lab  # the notebooks' sources, which hold the solutions
	$(PY) -m jupyterlab notebooks/00_overview.ipynb --ServerApp.root_dir=.

quick: $(VENV)/.dev  # the tests, without the slow ones
	$(PY) -m pytest -m "not slow" $(ARGS)

test: $(VENV)/.dev
	$(PY) -m pytest $(ARGS)

lint: $(VENV)/.dev
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy

book: $(VENV)/.book  # then open build/book/index.html
	$(PY) -m sphinx --quiet --fail-on-warning --fresh-env --conf-dir docs --doctree-dir build/doctrees . build/book

reference-runs: $(VENV)/.evaluation  # all of papermill_runs/; or ARGS="example sweep"
	$(PY) tools/docs/reference_runs.py $(ARGS)

# One lock for Linux, macOS and Windows. It leaves out CUDA, which only some builds of torch need.
lock: $(VENV)/.core
	$(PY) -m pip install uv
	cp requirements.lock $(VENV)/lock.txt
	echo torch==2.13.0 | $(PY) -m uv pip compile pyproject.toml --constraints - --extra dev --extra lab --universal \
		--python-version 3.11 --no-header --no-annotate --quiet $(ARGS) -o $(VENV)/lock.txt
	grep -vE '^(nvidia-|cuda-|triton)' $(VENV)/lock.txt > requirements.lock

$(VENV)/.core: pyproject.toml requirements.lock
	$(PYTHON) -c "import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else 'commtrust needs Python 3.11 to 3.13: set PYTHON')"
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	touch $@

$(VENV)/.evaluation $(VENV)/.lab $(VENV)/.dev $(VENV)/.book: $(VENV)/.core
	$(INSTALL) ".[$(subst .,,$(@F))]"
	touch $@
