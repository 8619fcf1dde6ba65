"""Jev, or any other System One server: one choice question for each state."""

import json
import threading
from concurrent.futures import Future
from string import Template
from typing import Any
from urllib.parse import urlsplit

import typesafe_sdk as sdk

from ibgamer.engines.engine import Observation
from ibgamer.engines.server_file import Server
from ibgamer.engines.wording import rules_in_words
from ibgamer.errors import IbgamerError, InputError
from ibgamer.library.game import Game
from ibgamer.policy import Decision, Rules

_QUESTION = "action"
_ROUNDING = 0.05
_REMEDIES = {
    401: "Check the key in {key}.",
    402: "Check the account's credit.",
    403: "Check that the key in {key} may use this model.",
    404: "Check the endpoint and the model.",
}


class SystemOneEngine:
    """The engine that asks a server, once for each distinct state."""

    def __init__(self, server: Server, game: Game, rules: Rules) -> None:
        self._server, self._actions = server, list(game.actions)
        self._name = f"{server.name} at {urlsplit(server.endpoint).netloc}"
        words = rules_in_words(rules, self._actions[0])
        prompt = Template(server.prompt).substitute(game=game.definition.name, goal=game.definition.goal, rules=words)
        self._question = sdk.Choice(instructions=prompt, criteria=dict.fromkeys(self._actions))
        self._answers: dict[str, Future[Decision]] = {}
        self._lock = threading.Lock()
        try:
            self._client = sdk.TypeSafeClient(
                api_key=server.key,
                base_url=server.endpoint,
                model=server.file.model,
                timeout=server.file.timeout_seconds,
                retry=sdk.RetryPolicy(max_retries=server.file.retries, timeout=None),
                compression=False,  # Another server need not read zstd, and a state is small.
            )
        except sdk.TypeSafeError as error:
            raise InputError(f"{server.key_setting} cannot be used: {error}") from None

    def decide(self, observation: Observation) -> Decision:
        """A worker that meets a state while another is asking about it waits for that answer."""
        key, mine = json.dumps(observation.state, sort_keys=True), Future[Decision]()
        with self._lock:
            answer = self._answers.setdefault(key, mine)
        if answer is mine:
            try:
                mine.set_result(self._ask(observation.state))
            except BaseException as error:
                del self._answers[key]
                mine.set_exception(error)
        return answer.result()

    def _ask(self, state: Any) -> Decision:
        try:
            answer = self._client.system_one(state, {_QUESTION: self._question}).choices.get(_QUESTION)
        except sdk.TypeSafeAPIResponseValidationError:
            raise self._invalid("it is not in System One's format") from None
        except sdk.TypeSafeAPIError as error:
            busy = error.status in (408, 429) or error.status >= 500
            remedy = "Try again later." if busy else _REMEDIES.get(error.status, "Check the engine's file.")
            raise self._failed(str(error), remedy.format(key=self._server.key_setting)) from None
        except sdk.TypeSafeAPITimeoutError:
            raise self._failed("it took too long", "Try again, or raise timeout_seconds in its file.") from None
        except sdk.TypeSafeError as error:
            raise self._failed(str(error), "Check the network and the endpoint.") from None
        if answer is None:
            raise self._invalid("it holds no choice")
        if unknown := {answer.choice, *answer.probabilities} - set(self._actions):
            raise self._invalid(f"{min(unknown)!r:.60} is not one of the game's actions")
        probabilities = tuple(answer.probabilities.get(name, 0.0) for name in self._actions)
        if not (min(probabilities) >= 0 and abs(sum(probabilities) - 1) <= _ROUNDING):
            raise self._invalid("its probabilities do not add up to 1")
        return Decision(self._actions.index(answer.choice), probabilities=probabilities)

    def _invalid(self, why: str) -> IbgamerError:
        return self._failed(f"its answer is invalid, since {why}", "Check the endpoint and the model.")

    def _failed(self, cause: str, remedy: str) -> IbgamerError:
        if self._server.key_setting:  # A server may quote the key that it refused.
            cause = cause.replace(self._server.key, "[key]")
        return IbgamerError(f"{self._name} gave no move: {' '.join(cause.split())[:300].rstrip('.')}.\n{remedy}")
