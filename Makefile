# Every target sets up what it needs. A fresh machine needs python3 with pip, make and a C++ compiler.

# Asked from outside this folder, where pyenv would insist on the version in .python-version.
PYTHON ?= $(shell cd / && python3 -c 'import sys; print(sys.executable)')
ENVIRONMENT = "$(or $(PYTHON),$(error python3 was not found. Install it, with pip))" -m scripts.environment
BIN := .venv/bin
DEMO_CHAPTER := matematika/7/3

# File names reach the commands through the environment, so no character in them is special.
$(foreach name,CONFIG BASE OUT DATA MODEL,$(eval override export $(name) := $$(value $(name))))

.PHONY: help setup demo finetune cloud tutor test test-real lint bench tpu-check kit kit-check starter constraints
.NOTPARALLEL:

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile
	@echo
	@echo "  Several files:  make finetune DATA='starter ipa.xlsx \"soal kelas 7.docx\"'"
	@echo "  Other flags:    make finetune ARGS=--dry-run"

setup: ## Build .venv, with the trainer and the development tools
	@$(ENVIRONMENT) install train server dev

demo: ## The whole chain on a CPU, with a small open model and no account
	@$(ENVIRONMENT) install train
	@# Status 3 means done, with items left out.
	$(BIN)/pandu-train finetune --config demo --out exports/demo --restart $(ARGS) || [ $$? = 3 ]
	$(BIN)/pandu-train show --out exports/demo --count 2
	@echo
	@echo "This little model knows only four families of sums, from $(DEMO_CHAPTER), and guesses its"
	@echo "answers. It is not for a classroom. To see it hint, paste the last question into Tanya."
	@echo "For the real tutor, which needs no model, run: make tutor"
	@echo "For a real model, run: make finetune"
	@echo
	@if [ -t 0 ] && [ -t 1 ]; then \
		printf 'Press Enter to open the tutor. '; read -r _; \
		exec $(BIN)/pandu --model exports/demo/tutor.gguf --chapter $(DEMO_CHAPTER); \
	fi

finetune: ## Fine-tune Gemma 3 1B and export it; takes CONFIG= DATA= BASE= OUT= ARGS=
	@$(ENVIRONMENT) install --llama=$(if $(filter --train-only,$(ARGS)),never,meanwhile) train accelerator
	@exec $(BIN)/python scripts/finetune.py $(ARGS)

cloud: ## In Cloud Shell: rent a TPU, fine-tune on it and delete it; takes DATA= BASE= ARGS=
	@exec "$(PYTHON)" -m scripts.cloud $(ARGS)

tutor: ## Open the tutor, with the student's install only; takes MODEL=
	@$(ENVIRONMENT) install
	@exec $(BIN)/pandu $${MODEL:+--model "$$MODEL"} $(ARGS)

test: setup ## The tests that need no network
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(ARGS)

test-real: setup ## The tests that need real models, the network or a long time
	$(BIN)/pytest -m real $(ARGS)

lint: setup ## Style, types and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup ## The benchmarks
	$(BIN)/python -m benchmarks $(ARGS)

tpu-check: ## Compile the training step for each TPU; needs no TPU
	@$(ENVIRONMENT) install --into .tools/tpu tpu
	.tools/tpu/bin/python -m benchmarks.tpu_check $(ARGS)

kit: ## Build exports/kit, which starts the tutor on Windows and Linux with no Python
	@$(ENVIRONMENT) install
	$(BIN)/python -m scripts.kit build $(ARGS)

kit-check: ## Take the built kit through install, sync, a hint and an upgrade; takes MODEL=
	@$(ENVIRONMENT) install
	$(BIN)/python -m scripts.kit check $${MODEL:+--model "$$MODEL"} $(ARGS)

starter: setup ## Write the generated starter questions again
	$(BIN)/python -m curriculum.starter.generators

constraints: ## Pin new dependencies in constraints.txt; ARGS=--upgrade moves every pin
	@$(ENVIRONMENT) pin $(ARGS)
