"""Servers that give log-probabilities sometimes, never, or only a few."""

import math

import pytest

from support.language import completion, stub_server
from support.suites import require_package
from wanderlust.intrinsic.language.models.replies import CERTAIN
from wanderlust.intrinsic.language.parts import ModelClient

pytestmark = pytest.mark.filterwarnings("ignore:.*no log-probabilities")

ODDS = pytest.approx(math.log(3))


@pytest.fixture(autouse=True)
def client_package():
    require_package("openai", "language")


def client(url, max_queries=100, **request):
    model = {"name": "m", "url": url, "concurrency": 1, "retries": 0, "request": request}
    return ModelClient(model, max_queries=max_queries)


def saying_yes(in_words=""):
    """A server that leaves out the probabilities for the prompts in `in_words`."""

    def respond(request):
        if "top_logprobs" in request and not request.get("logprobs"):
            return 400, "logprobs must be true when top_logprobs is used", {}
        has_odds = request.get("logprobs") and request["messages"][0]["content"] not in in_words
        finish = "length" if request.get("max_tokens") == 1 else "stop"
        return completion("Yes", {"Yes": 0.6, "No": 0.2} if has_odds else None, finish)

    return respond


@pytest.mark.parametrize("odd", "abc")
def test_one_odd_reply_affects_one_answer_and_a_later_run_mends_it(odd):
    in_words = [odd]
    with stub_server(saying_yes(in_words)) as (url, requests):
        assert client(url).log_odds(list("abcd")) == [CERTAIN if x == odd else ODDS for x in "abcd"]
        assert requests[-1]["max_tokens"] == (256 if odd == "c" else 1)
        in_words.clear()
        requests.clear()
        for _ in range(2):
            assert client(url).log_odds(list("abcd")) == [ODDS] * 4
    assert len(requests) == 1


def test_words_stay_cached_while_the_server_gives_nothing_better():
    with stub_server(saying_yes("abcd")) as (url, requests):
        client(url).log_odds(list("abcd"))
        requests.clear()
        again = client(url)
        assert again.log_odds(["a", "b"]) + again.log_odds(["c", "d"]) == [CERTAIN] * 4
    assert {request["messages"][0]["content"] for request in requests} == {"a"}
    with pytest.warns(UserWarning, match="answers in words are used"):
        assert client(url).log_odds(list("abcd")) == [CERTAIN] * 4


def test_words_that_the_first_release_stored_as_log_odds_are_replaced_within_the_budget():
    with stub_server(saying_yes()) as (url, requests):
        released_key = {
            "url": url,
            "name": "m",
            "temperature": 0,
            "max_tokens": 256,
            "yes_no": True,
        }
        for prompt, log_odds in {"a": 0.5, "b": None, "c": None}.items():
            client(url).cache.put(released_key, prompt, ["Yes", log_odds, True])
        assert client(url, max_queries=0).log_odds(list("abc")) == [0.5, CERTAIN, CERTAIN]
        assert client(url, max_queries=1).log_odds(list("abc")) == [0.5, ODDS, CERTAIN]
        assert client(url).log_odds(list("abc")) == [0.5, ODDS, ODDS]
    assert len(requests) == 2


@pytest.mark.parametrize(
    ("refusal", "limit"),
    [
        ("Requested logprobs of 20, but v0.11.2 allows at most 3.", 3),
        ("top_logprobs must lie between 0 and 10", 10),
        ("top_logprobs is too large", 5),
    ],
)
def test_a_servers_lower_limit_is_kept_to(refusal, limit):
    def respond(request):
        is_over = request["top_logprobs"] > limit
        return (400, {"message": refusal, "code": 400}, {}) if is_over else saying_yes()(request)

    with stub_server(respond) as (url, requests):
        assert client(url).log_odds(["a", "b"]) == [ODDS, ODDS]
    assert [request["top_logprobs"] for request in requests] == [20, limit, limit]


def test_the_users_own_fields_are_heeded():
    with stub_server(saying_yes()) as (url, requests):
        few = client(url, top_logprobs=4)
        assert few.log_odds(["a"]) == [ODDS] and requests[-1]["top_logprobs"] == 4
        with pytest.warns(UserWarning, match="holds no answer"):
            few.goals(["a"])
        assert "top_logprobs" not in requests[-1]
        assert client(url, logprobs=False).log_odds(["a"]) == [CERTAIN]
        assert client(url, max_tokens=None, max_completion_tokens=9).log_odds(["a"]) == [ODDS]
        assert "max_tokens" not in requests[-1]
