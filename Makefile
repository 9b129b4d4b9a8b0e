PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest
# Between them, these use every core dependency.
OLDEST_TESTS := \
	tests/project/test_bounds.py \
	tests/project/test_pixels.py \
	tests/annotation/test_agreement.py::test_both_kappas_match_their_definitions_for_two_people \
	tests/backends/test_served_keys.py::test_nothing_comes_from_the_environment \
	tests/backends/test_served_requests.py::test_token_counts_as_servers_give_them \
	tests/cards/test_prices.py::test_the_price_of_a_million_input_tokens \
	tests/readers/test_hub.py::test_part_of_a_download_is_not_scored_offline \
	tests/readers/test_xlsx.py::test_merged_cells_hold_for_each_of_their_rows \
	tests/report/test_across_models.py::test_rho_is_scipys_or_withheld \
	tests/report/test_across_models.py::test_a_model_effect_alone_is_the_log_odds_ratio \
	tests/running/test_workers.py::test_a_dead_worker_is_replaced \
	tests/scenes/test_generate.py::test_a_fresh_set_of_every_kind_of_application_is_sound[0]

.PHONY: run test test-oldest bench docs

# Scores the built-in model on the whole benchmark. More options: make run ARGS="--limit=5"
run: .venv/installed
	$(BIN)/pytest --controls $(ARGS)

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -k parsing
	$(BIN)/pytest tests -n 3 --dist=worksteal -rs $(ARGS)

# Tests the lower bounds in pyproject.toml. Other tests: make test-oldest OLDEST_TESTS=tests/stats
test-oldest: $(OLDEST)/installed
	$(OLDEST)/bin/pytest -rs $(OLDEST_TESTS) $(ARGS)

# One row alone, or beside another checkout: python benchmarks/whole_runs/compare.py --help
bench: .venv/installed-dev
	$(BIN)/pytest benchmarks $(ARGS)
	$(BIN)/python benchmarks/whole_runs/compare.py

# Writes the options, card keys and cards in docs/reference from the code.
docs: .venv/installed
	$(BIN)/python docs/reference/make.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@# pytest's source holds the JUnit schema of Jenkins, against which a test validates.
	$(BIN)/python -m pip download --quiet --no-deps --no-binary pytest -d .venv/junit-schema pytest==8.4.2
	touch $@ .venv/installed

$(OLDEST)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --editable .
	$(BIN)/uv pip install --quiet --python $(OLDEST) hypothesis pytest-timeout
	touch $@
