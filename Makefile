PYTHON ?= python3
BIN := .venv/bin

.PHONY: build serve test test-quick lint bench messages browser

build: .venv/installed
	$(BIN)/coursegen build

serve: .venv/installed
	@if command -v npm >/dev/null; then $(MAKE) node_modules/installed && $(BIN)/coursegen vendor --from node_modules; fi
	$(BIN)/coursegen serve --watch

test: .venv/installed-dev node_modules/installed browser
	$(BIN)/pytest -q -n 3 --dist loadgroup

test-quick: .venv/installed-dev
	$(BIN)/pytest -q -n 2 --dist worksteal -m 'not browser and not npm and not slow'

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx tsc -p .
	npx biome check --error-on-warnings

bench: .venv/installed-dev .venv/installed-bench node_modules/installed browser
	@tests/install-tools mdbook
	$(BIN)/python -m benchmarks $(ONLY) $(addprefix --site ,$(SITE)) $(addprefix --source ,$(SOURCE))

messages: .venv/installed
	$(BIN)/python scripts/messages.py

browser: .venv/installed-dev
	@tests/install-tools

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e '.[diagrams]' || $(BIN)/pip install -q -e . # not every platform has diagrams
	$(BIN)/python -m compileall -q coursegen
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install -q -e '.[$*]'
	touch $@

node_modules/installed: package-lock.json
	npm ci
	touch $@
