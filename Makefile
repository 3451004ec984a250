PYTHON ?= python3
VENV ?= .venv
# What `make test` installs. With EXTRAS=all,cuda,dev it also tests the benchmark suites.
EXTRAS ?= minigrid,sb3,atari,jax,torchrl,pettingzoo,cuda,dev
# Where `make test-lowest` keeps its own environment.
LOWEST ?= build/lowest
INSTALLER ?= $(VENV)/bin/python -m pip install --disable-pip-version-check

comma := ,
INSTALL = $(INSTALLER) --quiet -c constraints.txt
PYTEST = pytest -n auto --maxprocesses 4 --dist worksteal -rfEs
WITH_EXTRAS = $(VENV)/installed-$(subst $(comma),-,$(EXTRAS))

.PHONY: train test promises test-lowest lint docs

train: $(VENV)/installed
	$(VENV)/bin/wanderlust train $(ARGS)

test: $(WITH_EXTRAS)
	$(VENV)/bin/$(PYTEST) $(ARGS)

# The part of `make test` that holds today's code to what was released.
promises: $(WITH_EXTRAS)
	$(VENV)/bin/$(PYTEST) tests/promises $(ARGS)

# All tests on the lowest versions that pyproject.toml allows. It downloads several GB.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST)/bin/python --resolution lowest-direct \
		--all-extras -r pyproject.toml -e .
	$(LOWEST)/bin/$(PYTEST) $(ARGS)

lint: $(WITH_EXTRAS)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/pyright --pythonpath $(VENV)/bin/python

# The manual as a site. A broken link, or a page that no menu lists, fails the build.
docs: $(WITH_EXTRAS)
	$(VENV)/bin/sphinx-build --quiet --fresh-env --fail-on-warning docs build/docs
	@echo "Open build/docs/index.html"

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(VENV)/bin/python
	$(INSTALL) -e .
	touch $@

$(WITH_EXTRAS): pyproject.toml constraints.txt | $(VENV)/bin/python
	$(INSTALL) -e ".[$(EXTRAS)]"
	touch $@ $(VENV)/installed
