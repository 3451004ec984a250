"""The HTTP client against a server on loopback that fails in every usual way."""

import math
import pickle
import threading
import time
import traceback

import pytest

from support.language import completion, stub_server
from support.suites import require_package
from wanderlust.intrinsic.language.models.client import ModelClient
from wanderlust.intrinsic.language.models.replies import CERTAIN

KEY = "sk-not-a-real-key"
YES = completion("Yes", {"Yes": 0.6, " no": 0.2}, "length")
AT_ONCE = {"retry-after-ms": "1"}


@pytest.fixture(autouse=True)
def client_package():
    require_package("openai", "language")


def client(url, **settings):
    return ModelClient({"name": "m", "url": url, **settings}, None, 100)


def in_turn(*responses):
    remaining = iter(responses)
    return lambda request: next(remaining)


def test_a_verdict_comes_from_one_tokens_probabilities(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with stub_server(lambda request: YES) as (url, requests):
        assert client(url).log_odds(["Good?"]) == [pytest.approx(math.log(3))]
    (request,) = requests
    assert request["path"] == "/v1/chat/completions" and KEY not in request["authorization"]
    assert request["messages"] == [{"role": "user", "content": "Good?"}]
    assert (request["max_tokens"], request["logprobs"], request["temperature"]) == (1, True, 0)


@pytest.mark.parametrize(
    ("refusal", "asks_again"),
    [
        (completion("No", finish="length"), True),
        ((400, {"error": "logprobs: unsupported"}, {}), False),
    ],
)
def test_without_probabilities_the_words_are_read(refusal, asks_again):
    with stub_server(in_turn(refusal, completion("No."), completion("Yes"))) as (url, requests):
        asker = client(url, concurrency=1)
        with pytest.warns(UserWarning, match="no log-probabilities"):
            assert asker.log_odds(["a", "b"]) == [-CERTAIN, CERTAIN]
    assert ["logprobs" in request for request in requests] == [True, asks_again, asks_again]


@pytest.mark.filterwarnings("ignore:.*no log-probabilities")
def test_reasoning_is_no_verdict():
    thinking = completion(None, {"Yes": 0.9}, "length", reasoning_content="Yes")
    with stub_server(in_turn(thinking, completion("no", reasoning="Yes, hm"))) as (url, _):
        assert client(url).log_odds(["a"]) == [-CERTAIN]


@pytest.mark.parametrize("reply", [completion(None), completion("Yes, but", finish="length")])
def test_an_empty_or_cut_reply_is_unparsed(reply):
    with stub_server(lambda request: reply) as (url, requests):
        asker = client(url, request={"max_tokens": None, "max_completion_tokens": 9})
        with pytest.warns(UserWarning, match="holds no answer"):
            assert asker.log_odds(["a"]) == [None]
    assert asker.counts["unparsed"] == 1
    assert "max_tokens" not in requests[0] and requests[0]["max_completion_tokens"] == 9


@pytest.mark.parametrize("fault", [(429, "", AT_ONCE), (503, "loading", AT_ONCE), None])
def test_passing_faults_are_retried(fault):
    with stub_server(in_turn(fault, YES)) as (url, requests):
        assert client(url).log_odds(["a"])[0] > 0
    assert len(requests) == 2


def test_retries_end_and_wait_as_the_server_asks():
    with stub_server(lambda request: (429, "slow down", {"Retry-After": "0.3"})) as (url, requests):
        began = time.monotonic()
        with pytest.raises(ConnectionError, match="429: slow down"):
            client(url, retries=2).log_odds(["a"])
    assert len(requests) == 3 and time.monotonic() - began >= 0.6


@pytest.mark.parametrize("status", [302, 400, 401, 404])
def test_a_refusal_is_final_and_shows_no_key(status, monkeypatch):
    monkeypatch.setenv("WANDERLUST_API_KEY", KEY)

    def echo(request):
        return status, f"bad {request['authorization']}", {"Location": "/elsewhere"}

    with stub_server(echo) as (url, requests):
        asker = client(url)
        with pytest.raises(ValueError, match=rf"answered {status}: bad Bearer \[key\]") as error:
            asker.log_odds(["a"])
    assert [request["authorization"] for request in requests] == [f"Bearer {KEY}"]
    assert KEY not in "".join(traceback.format_exception(error.value))
    assert KEY.encode() not in pickle.dumps(asker) + asker.cache.path.read_bytes()


def test_a_stalled_a_dead_and_a_foreign_server_are_named():
    release = threading.Event()
    with stub_server(lambda request: release.wait(30) and YES) as (url, _):
        with pytest.raises(ConnectionError, match="timed out"):
            client(url, timeout=0.1, retries=0).log_odds(["a"])
        release.set()
    with pytest.raises(ConnectionError, match=f"No reply from {url}"):
        client(url, retries=0).log_odds(["a"])
    with stub_server(lambda request: "<html>Log in</html>") as (url, _):
        asker = client(url)
        with pytest.raises(ConnectionError, match="no chat completion: <html>"):
            asker.log_odds(["a"])


def test_requests_overlap_and_answers_keep_their_places():
    together = threading.Barrier(3, timeout=30)

    def respond(request):
        together.wait()
        return completion(f"- goal {request['messages'][0]['content']}")

    with stub_server(respond) as (url, _):
        goals = client(url, concurrency=3).goals(list("abcdef"))
    assert goals == [[f"goal {letter}"] for letter in "abcdef"]


def test_answers_before_a_failure_are_kept():
    with stub_server(in_turn(YES, (500, "", {}), YES, YES)) as (url, requests):
        with pytest.raises(ConnectionError):
            client(url, concurrency=1, retries=0).log_odds(list("abc"))
        assert all(client(url, concurrency=1).log_odds(list("abc")))
    assert [request["messages"][0]["content"] for request in requests] == list("abbc")
