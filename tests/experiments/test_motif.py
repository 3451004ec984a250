"""The language rewards from the command line, and the files that users bring to Motif."""

import re
import shutil
import sys

import pytest

from support.command_line import read_rows, train, wanderlust
from support.language import arbitrary_opinion, completion, stub_server
from support.suites import require_package, require_suite
from wanderlust.experiments.motif.files import (
    read_captions_file,
    read_preferences_file,
    write_preferences,
)

KEY = "sk-not-a-real-key"
SMALL = ("env.id=MiniGrid-DoorKey-5x5-v0", "env.num_envs=8", "eval.episodes=2", "total_steps=1024")
FEW = ("reward.collect_steps=2000", "reward.pairs=600")


@pytest.fixture
def served(monkeypatch):
    """The settings of a model that likes keys, and the requests that it got."""
    require_package("openai", "language")
    monkeypatch.setenv("WANDERLUST_API_KEY", KEY)

    def respond(request):
        *_, event = re.findall('"(.*)"', request["messages"][0]["content"])
        p = 0.9 if event == "pick up the key" else 0.4 + arbitrary_opinion(event) / 20
        return completion("Yes", {"Yes": p, "No": 1 - p})

    with stub_server(respond) as (url, requests):
        yield f"reward.model={{name:m,url:'{url}'}}", requests


def mean_bonus(run):
    return sum(float(row["bonus_mean"]) for row in read_rows(run / "metrics.csv"))


@pytest.mark.parametrize("command", [["train", "reward=motif"], ["motif", "all", "stages"]])
def test_a_missing_extra_is_named_before_the_collection(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "transformers", None)
    model = ["reward.model=never/loaded", "reward.cache=answers.sqlite"]
    assert wanderlust(*command, *model, *SMALL, *FEW) == 2
    out, error = capsys.readouterr()
    assert "[language]" in error and "Collected" not in out


def test_train_does_all_stages_and_its_checkpoint_needs_no_model(served, tmp_path, capsys):
    model, requests = served
    objective = "reward.objective=Don't stop, get the ${key} (fast)!"
    train(tmp_path, "reward=motif", model, objective, *SMALL, *FEW)
    assert re.search(r"caption\n.* pick up the key\n", capsys.readouterr().out)
    assert "Don't stop, get the ${key} (fast)!" in requests[0]["messages"][0]["content"]
    first = mean_bonus(tmp_path)
    requests.clear()
    assert wanderlust("resume", tmp_path, "total_steps=2048") == wanderlust("eval", tmp_path) == 0
    assert mean_bonus(tmp_path) != first != 0 and not requests
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.iterdir())


def test_the_stages_run_alone_and_keep_earlier_files(served, tmp_path, capsys):
    (model, requests), folder = served, tmp_path / "motif"
    assert wanderlust("motif", "fit", folder) == 2
    assert "There is no" in capsys.readouterr().err
    for stage in ("collect", "annotate", "annotate", "fit", "report"):
        assert wanderlust("motif", stage, folder, model, *SMALL, *FEW) == 0
    report = read_rows(folder / "report.csv")
    assert len(requests) == len(report)  # the second annotation came from the cache
    assert report[0]["caption"] == "pick up the key" and float(report[-1]["bonus"]) == 0
    assert read_rows(folder / "preferences_1.csv") == read_rows(folder / "preferences.csv")

    train(tmp_path / "run", "reward=motif", f"reward.fitted={folder}", *SMALL)
    assert (
        wanderlust(
            "motif", "collect", folder, f"reward.collect_from={tmp_path / 'run'}", *SMALL, *FEW
        )
        == 0
    )
    assert read_captions_file(folder / "captions.csv") != read_captions_file(
        folder / "captions_1.csv"
    )
    assert (
        wanderlust("train", "reward=motif", f"reward.fitted={folder}", "reward.objective=Win.") == 2
    )
    shutil.rmtree(folder)
    assert wanderlust("resume", tmp_path / "run", "total_steps=2048") == 0


def test_a_sweep_writes_no_key_that_was_given_as_a_setting(tmp_path, capsys):
    secret = (
        "reward.model.url=http://127.0.0.1:1",
        "reward.model.name=m",
        f"reward.model.api_key={KEY}",
    )
    assert wanderlust("train", "-m", "reward=oni", "seed=0,1", *secret, f"run_dir={tmp_path}") == 2
    assert KEY not in "".join(capsys.readouterr()) and not list(tmp_path.iterdir())


def test_brought_files_stay_with_the_folder(tmp_path):
    (tmp_path / "c.csv").write_text("caption,count\nup,1\ndown,99\n")
    (tmp_path / "p.csv").write_text("first,second,preferred\nup,down,up\n")
    own = (f"reward.captions={tmp_path / 'c.csv'}", f"reward.preferences={tmp_path / 'p.csv'}")
    for arguments in (own, own[1:], ()):
        assert wanderlust("motif", "fit", tmp_path / "m", *arguments) == 0
        assert wanderlust("motif", "report", tmp_path / "m") == 0
        assert float(read_rows(tmp_path / "m/report.csv")[0]["bonus"]) == pytest.approx(
            99**0.5, 1e-3
        )


def test_a_run_resumes_with_another_server_and_counts_every_query(served, tmp_path):
    model, requests = served
    train(tmp_path, "reward=oni", "reward.synchronous=true", "reward.max_queries=50", model, *SMALL)
    assert float(read_rows(tmp_path / "metrics.csv")[-1]["reward/model/queries"]) == len(requests)
    with stub_server(lambda request: completion("No", {"No": 0.9})) as (url, _):
        assert wanderlust("resume", tmp_path, "total_steps=2048", f"reward.model.url={url}") == 0
    assert url in (tmp_path / "config.yaml").read_text()


def test_own_preferences_need_no_model_even_within_a_combination(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("A;B;Winner\npick up the key;bump into a wall;A\n")
    members = f"reward.members=[{{name:motif,preferences:'{file}',max_queries:0}}]"
    train(tmp_path / "run", "reward=hire", members, *SMALL)
    assert all(float(row["bonus/motif"]) > 0 for row in read_rows(tmp_path / "run/metrics.csv"))


@pytest.mark.parametrize(
    ("task", "reward"),
    [
        ("NetHackScore-v0", "motif reward.collect_steps=200 reward.pairs=60"),
        ("NetHackScore-v0", "oni reward.synchronous=true"),
        ("CrafterReward-v1", "ellm reward.goals=23 reward.condition=true"),
    ],
)
def test_the_suites_train_end_to_end(task, reward, served, tmp_path, word_count_embeddings):
    require_suite(task)
    small = "env.num_envs=1 total_steps=90 agent.rollout_steps=15 agent.epochs=1 eval.episodes=1"
    short = "env.eval_kwargs.max_episode_steps=3"
    train(tmp_path, f"env.id={task}", served[0], short, *f"reward={reward} {small}".split())
    assert mean_bonus(tmp_path) != 0 and served[1]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'caption,count\n"Hello, orc",2\nouch,1\n'),
        ("a.csv", "\ufeffMy events;\r\n;\r\nMESSAGE;Count\r\nHello, orc;2\r\n;\r\nouch;1\r\n"),
        ("a.csv", "Caption\nHello, orc\nouch\n\nHello, orc\n"),
        ("a.jsonl", '{"Text": "Hello, orc", "count": 2}\n\n{"Text": "ouch", "count": 1}\n'),
    ],
)
def test_captions_files(name, text, tmp_path):
    (tmp_path / name).write_bytes(text.encode())
    assert read_captions_file(tmp_path / name) == {"Hello, orc": 2, "ouch": 1}


@pytest.mark.parametrize("labels", ["First second TIE", "a B equal", "1 2 tie", "up down none"])
def test_preference_labels(labels, tmp_path):
    rows = "".join(f"up\tdown\t{label}\n" for label in labels.split())
    (tmp_path / "a.tsv").write_text(f"Caption 1\tCaption 2\tBetter\n{rows}")
    assert read_preferences_file(tmp_path / "a.tsv") == [("up", "down", y) for y in (0, 1, 0.5)]


@pytest.mark.parametrize("rows", ["x,y,1\nx,y,0", "x,y,1", "x,y,2\nx,y,0", "b,a,a", "x,y,", ",y,a"])
def test_an_ambiguous_preference_names_its_line(rows, tmp_path):
    (tmp_path / "a.csv").write_text(f"first,second,preferred\n{rows}\n")
    with pytest.raises(ValueError, match=r"a\.csv, line 2: "):
        read_preferences_file(tmp_path / "a.csv")


def test_written_preferences_read_back_whole(tmp_path):
    preferences = [("=1+1", "-a; b, c", 0.0), ("'@x", "naïve", 1.0), ("x", "x", 0.5)]
    write_preferences(preferences, tmp_path / "a.csv")
    assert "\n'=1+1" in (tmp_path / "a.csv").read_text()
    assert read_preferences_file(tmp_path / "a.csv") == preferences
