"""Scripted language models, captioned transitions, and a server that misbehaves on request."""

import contextlib
import functools
import json
import re
import tempfile
import threading
import zlib
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from support.streams import LINE, THREE, scripted
from wanderlust.intrinsic import list_rewards, make_reward
from wanderlust.intrinsic.language import LanguageModel, Reply, fit_motif
from wanderlust.intrinsic.registry import find_method
from wanderlust.intrinsic.testing.trial import CAPTIONS

EVENTS = list(CAPTIONS[1:])
TEXT_REWARDS = [name for name in list_rewards() if find_method(name)[1].reads_captions]
FRAME_REWARDS = [name for name in list_rewards() if find_method(name)[1].reads_frames]
# These too need something of the user's, and have tests of their own.
_NOT_NUMERIC = (*TEXT_REWARDS, *FRAME_REWARDS, "ele", "expression", "lare")
NUMERIC_REWARDS = [name for name in list_rewards() if name not in _NOT_NUMERIC]


class Scripted(LanguageModel):
    """`answer` gets the quoted parts of a prompt, and gives log-odds, a text or a Reply."""

    def __init__(self, answer, name="scripted"):
        self.answer, self.name, self.asked = answer, name, []

    @property
    def identity(self):
        return {"name": self.name}

    def reply(self, prompts, yes_no):
        for position, prompt in enumerate(prompts):
            quoted = re.findall('"(.*)"', prompt)
            answer = self.answer(*quoted)
            self.asked.append(quoted[0] if len(quoted) == 1 else tuple(quoted))
            if not isinstance(answer, Reply):
                answer = Reply(answer) if isinstance(answer, str) else Reply("", answer)
            yield position, answer


def arbitrary_opinion(*quoted):
    return zlib.crc32(repr(quoted).encode()) % 101 / 10 - 5


class WordCounts:
    """Stands in for a sentence embedder, with cosines that can be worked out by hand."""

    def encode(self, texts, normalize_embeddings):
        vectors = np.zeros((len(texts), 211))
        for vector, text in zip(vectors, texts, strict=True):
            for word in re.findall(r"\w+", text):
                vector[zlib.crc32(word.encode()) % 211] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def told(captions, done=None, valid=None, **other):
    """Transitions with these captions, and other extras: each [T] for one environment or [T, N]."""

    def table(values, dtype=object):
        return None if values is None else np.array(values, dtype).reshape(len(captions), -1)

    batch = scripted(np.zeros(table(captions).shape), table(done, bool), valid=table(valid, bool))
    extras = {key: table(texts) for key, texts in {"caption": captions, **other}.items()}
    return replace(batch, extras=extras)


def text_reward(name, **options):
    return make_reward(name, LINE, THREE, **{"weight": 1.0, **options})


@functools.cache
def fitted():
    with tempfile.TemporaryDirectory() as folder:
        return fit_motif(EVENTS, model=Scripted(arbitrary_opinion), pairs=30, cache=f"{folder}/c")


def options_of(name, changes=None):
    if name in ("hire", "airs"):
        return {
            "members": [{"name": member, **options_of(member)} for member in changes["members"]]
        }
    model = {"model": Scripted(arbitrary_opinion)}
    needed = {
        "ellm": model | {"candidates": EVENTS, "goals": 2},
        "dllm": model | {"candidates": EVENTS, "goals": 2},
        "eager": {"mission": "open a door with a key", "reader": None, "weight": 1.0},
        "motif": {"fitted": fitted()},
        "oni": model | {"synchronous": True, "epochs": 10},
        "llm_judge": model | {"threshold": -4},
    }
    return needed.get(name, {}) | (changes or {})


def short_life(seed):
    captions = np.random.default_rng(seed).choice(CAPTIONS, 12).tolist()
    done = [step % 5 == 4 for step in range(12)]
    return told(captions, done, state_caption=captions[::-1], next_state_caption=captions)


def completion(text, top=None, finish="stop", **message):
    """The body of a chat completion. `top` maps first tokens to probabilities."""
    choice = {"message": {"content": text, **message}, "finish_reason": finish}
    if top:
        likeliest = [{"token": token, "logprob": np.log(p)} for token, p in top.items()]
        choice["logprobs"] = {"content": [{"top_logprobs": likeliest}]}
    return {"choices": [choice]}


@contextlib.contextmanager
def stub_server(respond):
    """Yields a URL on loopback, and the list of its requests.

    `respond(request)` gives a body, a (status, body, headers), or None to drop the connection.
    """
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request |= {"path": self.path, "authorization": self.headers["Authorization"]}
            requests.append(request)
            if (response := respond(request)) is None:
                return
            status, body, headers = response if isinstance(response, tuple) else (200, response, {})
            data = (body if isinstance(body, str) else json.dumps(body)).encode()
            with contextlib.suppress(ConnectionError):  # a client that has timed out is gone
                self.send_response(status)
                for name, value in {"Content-Length": len(data), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()
