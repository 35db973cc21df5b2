"""Questions to the user's language model, over the chat completions protocol that OpenAI defined."""

import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext

import httpx

from cvformat.model import CvformatError, Diagnostic, Location, Report, Severity
from cvformat.online.cache import Cache
from cvformat.online.service import Message, Progress, Service, each

AT_ONCE = 4
TIMEOUT = 1200  # Seconds. A model on a laptop takes minutes for an answer, and gives the four in turn.

# Gets the note on what is about to be sent, and gives what shows the progress.
Watcher = Callable[[Diagnostic], AbstractContextManager[Progress | None]]


class LanguageModel:
    """A model on a server, for one run over any number of files."""

    def __init__(self, name: str, url: str = "", watcher: Watcher = lambda note: nullcontext()) -> None:
        if not (url := url or os.environ.get("CVFORMAT_MODEL_URL", "")):
            hint = "give --model-url or set CVFORMAT_MODEL_URL, such as http://localhost:11434/v1"
            raise CvformatError("bad-option", f"there is no address for the model {name!r}", hint=hint)
        key = os.environ.get("CVFORMAT_MODEL_KEY", "").strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise CvformatError("bad-option", "CVFORMAT_MODEL_KEY has a space or a character that no key has")
        self.name, self._watcher, self._warned = name, watcher, False
        self._service = Service(url.strip(), "the model's address", timeout=TIMEOUT, key=key)
        path = self._service.url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._url = self._service.url.copy_with(path=f"{path}/chat/completions")

    def answers(
        self, instructions: str, schema: Message, questions: Sequence[str], at: Location, report: Report
    ) -> list[Message | None]:
        """For each question the `content` and `finish_reason` of its answer, or None where the server gave none."""
        bodies = [
            {
                "model": self.name,
                "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": question}],
                "response_format": {"type": "json_schema", "json_schema": {"name": "entries", "schema": schema}},
            }
            for question in questions
        ]
        cache, host = Cache("model", report), self._service.host
        requests = [json.dumps([host, self._url.path, body]) for body in bodies]
        answers = [reply.message if (reply := cache.get(request)) else None for request in requests]
        new = [] if self._service.stopped else [n for n, answer in enumerate(answers) if answer is None]

        def ask(n: int) -> None:
            answer = self._service.ask(self._url, self._read, bodies[n] | {"temperature": 0})
            if answer == {}:  # Some reasoning models refuse any temperature.
                answer = self._service.ask(self._url, self._read, bodies[n])
            if answer:
                cache.put(requests[n], answer)
                answers[n] = answer

        if new:
            size = sum(len(questions[n]) for n in new)
            message = f"sending {size:,} characters to {self.name} at {host}, in {len(new)} of {len(bodies)} parts"
            note = Diagnostic(code="model-sent", severity=Severity.NOTE, message=message, at=at)
            report.diagnostics.append(note)
            with closing(self._service), self._watcher(note) as progress:
                each(ask, new, at_once=AT_ONCE, progress=progress)
        if None in answers and (trouble := self._service.trouble):
            message, hint = f"{trouble.message}, so the offline reading stands", "check the server and run this again"
            if self._warned:
                report.note("model-failed", message, at)
            else:
                report.warn("model-failed", message, at, hint)
            self._warned = True
        return answers

    def _read(self, response: httpx.Response) -> Message | str:
        try:
            body = response.json()
            if response.is_success:
                choice = body["choices"][0]
                said = self._service.hide_key(str(choice["message"].get("content") or ""))
                reason = "refusal" if choice["message"].get("refusal") else choice.get("finish_reason")
                return {"content": said, "finish_reason": self._service.hide_key(str(reason))}
            error = body.get("error", body)
            if isinstance(error, dict) and error.get("param") == "temperature":
                return {}
            said = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return "a reply that is no chat completion" if response.is_success else ""
        # A server that refuses a key may quote a part of it.
        return "" if response.status_code in (401, 403) else " ".join(self._service.hide_key(said).split())[:200]
