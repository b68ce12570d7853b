"""A llama.cpp that Pandu did not build gets a hint for a bare question from a tuned real Gemma."""

import httpx
import pytest

from curriculum.prompts.format_1 import prompt_ids
from curriculum.prompts.reply import parse_reply
from tests.trainer.command import start
from tests.trainer.llama_server import installed, serving
from tests.trainer.real_bases import real_base
from trainer.base.tokenizer import Tokenizer

pytestmark = pytest.mark.real
QUESTION = "Mengapa es mengapung di air?\na. lebih rapat\nb. kurang rapat\nc. lebih dingin"


def test_a_bare_question_gets_a_hint(tmp_path):
    program = installed()
    arguments = ["finetune", f"--base={real_base('270m')}", "--out=run", "--no-evaluate"]
    arguments += ["--max-steps=25", "--set=training.rows_per_step=1", "--set=data.held_out=0"]
    assert start(arguments, tmp_path / "log").wait() == 0, (tmp_path / "log").read_text()

    request = {"messages": [{"role": "user", "content": QUESTION}], "temperature": 0}
    with serving(program, tmp_path / "run" / "tutor.gguf", "--jinja", "-c", "1024") as url:
        response = httpx.post(
            f"{url}/v1/chat/completions", json=request | {"max_tokens": 200}, timeout=120
        ).json()

    [choice] = response["choices"]
    reply = parse_reply(choice["message"]["content"])
    assert (choice["finish_reason"], reply.well_formed) == ("stop", True), choice
    assert reply.hint
    prompt = prompt_ids(Tokenizer.read(tmp_path / "run" / "adapter"), QUESTION)
    assert response["usage"]["prompt_tokens"] == len(prompt)
