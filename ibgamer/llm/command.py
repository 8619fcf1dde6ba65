"""The `command:PROGRAM` client: the brief on standard input, the reply on standard output."""

import os
import shlex
from pathlib import Path

from ibgamer.errors import InputError
from ibgamer.llm.client import Prompt
from ibgamer.llm.program import ProgramRun, find_program, save_images
from ibgamer.llm.streaming import PartialReply, StreamingClient


class CommandClient(StreamingClient):
    def __init__(self, command: str, model: str | None, effort: str | None, base_url: str | None) -> None:
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"Cannot read the coder's command: {error}. Quote it as you would in a shell.") from None
        if not words:
            raise InputError("The coder names no program. Write it like --coder 'command:python my_coder.py'.")
        self._command = [find_program(words[0], "Give its path, and make it executable."), *words[1:]]
        choices = {"IBGAMER_MODEL": model, "IBGAMER_EFFORT": effort, "IBGAMER_BASE_URL": base_url}
        self._choices = {name: value for name, value in choices.items() if value}
        # The name is saved with each version, and arguments may hold a secret.
        self.name = f"command/{Path(words[0]).name}"

    async def _stream(self, prompt: Prompt, max_tokens: int, partial: PartialReply) -> None:
        with ProgramRun() as run:
            images = os.pathsep.join(save_images(prompt.images, run.folder))
            env = self._choices | {"IBGAMER_MAX_TOKENS": str(max_tokens), "IBGAMER_IMAGES": images}
            run.start(self._command, "\n\n".join(filter(None, (prompt.system, prompt.text))), env, cwd=None)
            async for text in run.text():
                partial.write(text)
            if not run.succeeded:
                raise self._error(run.exit_message(), "Run it by hand, with a brief on its standard input.")
        partial.ended = "complete"
