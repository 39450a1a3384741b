"""A chat model behind an OpenAI-compatible API. The `openai` client does the retries and the waiting."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from milpkit import MilpkitError
from milpkit_plugins.libraries.scripts.model_written import plain

KEY = "OPENAI_API_KEY"
RETRIES = 5
CHARACTERS_PER_TOKEN = 3
"""On the low side for code, so that estimates of tokens are on the high side."""

Message = dict[str, str]


class RequestRefused(MilpkitError):
    """The endpoint works but will not take this request, as when it is too long for the model."""


class Reply(NamedTuple):
    text: str
    finish: str
    prompt_tokens: int
    completion_tokens: int
    estimated: bool
    """The server did not count the tokens."""

    def code(self) -> str:
        """The last block of code that has a formulation."""
        if self.finish == "length":
            raise MilpkitError("The reply was cut off at its limit of tokens. Write a shorter file.")
        if self.finish == "content_filter":
            raise MilpkitError("The reply was withheld by the endpoint.")
        if not self.text.strip():
            raise MilpkitError("The reply was empty.")
        text = re.sub(r"\r\n?", "\n", self.text)
        blocks = re.findall(r"^```.*\n((?:.*\n)*?)```", text, re.MULTILINE) or [f"{text}\n"]
        if found := [block for block in blocks if "formulation(" in block]:
            return found[-1]
        raise MilpkitError("The reply has no block of code with a function under @formulation.")


class Endpoint:
    def __init__(self, url: str, model: str, max_tokens: int) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or not model:
            raise MilpkitError("Name the model, and an endpoint such as http://localhost:8080/v1.")
        if parts.username or parts.password or parts.query:
            raise MilpkitError(f"Give the endpoint without a login or a query; the key goes in {KEY}.")
        if max_tokens < 1:
            raise MilpkitError(f"A reply's limit is 1 token or more, not {max_tokens}.")
        try:
            import openai
        except ImportError:
            raise MilpkitError(
                "This needs the `llm` extra: run `pip install '.[llm]'` in milpkit's folder."
            ) from None
        self.url, self.model, self.max_tokens = url, model, max_tokens
        self._key = os.environ.get(KEY, "").strip()
        # Local servers need no key, but the client insists on one.
        self._client = openai.OpenAI(base_url=url, api_key=self._key or "none", max_retries=RETRIES)

    def most_tokens(self, messages: Sequence[Message]) -> int:
        """What a request may cost."""
        return _estimate(*(message["content"] for message in messages)) + self.max_tokens

    def ask(self, messages: Any) -> Reply:
        import openai

        try:
            answer = self._client.chat.completions.create(
                model=self.model, messages=messages, max_completion_tokens=self.max_tokens
            )
            choice, usage = next(iter(answer.choices), None), answer.usage
            text = ((choice and choice.message.content) or "").encode(errors="replace").decode()
            finish = (
                "content_filter" if choice and choice.message.refusal else choice and choice.finish_reason
            )
        except openai.APIError as error:
            raise self._explained(error) from None
        except (AttributeError, TypeError, ValueError):
            raise MilpkitError(
                f"{self.url} does not answer as a chat API. Its address may end in /v1."
            ) from None
        if usage and usage.prompt_tokens and usage.completion_tokens is not None:
            return Reply(text, str(finish), usage.prompt_tokens, usage.completion_tokens, False)
        asked = self.most_tokens(messages) - self.max_tokens
        return Reply(
            text, str(finish), asked, self.max_tokens if finish == "length" else _estimate(text), True
        )

    def _explained(self, error: Any) -> MilpkitError:
        status = getattr(error, "status_code", None)
        said = plain(str(error).replace(self._key, "[key]") if self._key else error).rstrip(".")
        if status in (400, 413, 422):
            return RequestRefused(f"The endpoint refused the request: {said}.")
        remedies = {
            **dict.fromkeys((401, 403), f"Check the key in {KEY}."),
            404: "Check the model's name, and the address, which often ends in /v1.",
            429: "Wait, or check your quota; the same command carries on.",
        }
        remedy = remedies.get(status or 0, "Check that the server is up; the same command carries on.")
        return MilpkitError(f"{self.url} failed: {said}. {remedy}")


def _estimate(*texts: str) -> int:
    return 1 + sum(map(len, texts)) // CHARACTERS_PER_TOKEN
