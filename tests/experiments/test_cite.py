import re
import tomllib

import yaml

from support.command_line import CHECKOUT, train, wanderlust, write
from wanderlust.agents.registry import AGENTS
from wanderlust.experiments.citations import cite, entries_by_use
from wanderlust.intrinsic.registry import REWARDS


def keys(capsys):
    return re.findall(r"^@\w+\{(\w+),$", capsys.readouterr().out, re.MULTILINE)


def test_all_that_ships_has_a_whole_entry():
    known = entries_by_use()
    assert {*REWARDS.shipped, *AGENTS.shipped} <= known.keys()
    for entry in (entry for entries in known.values() for entry in entries):
        assert entry.isascii() and entry.count("{") == entry.count("}")
        assert all(f"\n  {field} = {{" in entry for field in ("title", "author", "year"))


def test_names_give_each_paper_once(capsys):
    assert wanderlust("cite", "rnd", "e3b_rnd") == 0
    assert keys(capsys) == ["burda2019exploration", "henaff2022exploration", "henaff2023study"]
    assert wanderlust("cite", "shift") == 0
    assert keys(capsys) == ["sun2022exploit"]
    assert wanderlust("cite", "rnd", "e3bb") == 2
    printed = capsys.readouterr()
    assert not printed.out and "'e3b'" in printed.err


def test_a_run_gives_its_members_options_and_agent(tmp_path, capsys):
    members = "reward.members=[icm,{name:counts,simhash_bits:8}]"
    job = ["env.id=MiniGrid-Empty-5x5-v0", "env.num_envs=2", "total_steps=8", "eval.episodes=1"]
    train(tmp_path, *job, "reward=hire", members, "reward.shaping=pbim")
    assert wanderlust("cite", tmp_path) == 0
    authors = [re.match("[a-z]+", key)[0] for key in keys(capsys)]
    assert authors == ["yuan", "forbes", "pathak", "strehl", "tang", "schulman", "wanderlust"]

    config = tmp_path / "config.yaml"
    config.write_text(config.read_text().replace("- icm", "- mine"))
    assert "% No paper is on record for 'mine'." in cite(str(tmp_path))


def test_only_names_are_offered_and_options_still_work(capsys):
    assert wanderlust("cite", "zzzz") == 2
    offered = set(capsys.readouterr().err.partition("choices: ")[2].strip(".\n").split(", "))
    assert {"rnd", "plan2explore", "design"} <= offered and "max_info" not in offered
    assert all(name.isidentifier() for name in offered)
    assert wanderlust("cite", "form=contrast", "explore=uncertain", "max_info") == 0
    assert len(keys(capsys)) == 3


def test_an_option_is_not_taken_for_the_reward_of_its_name(tmp_path):
    write(tmp_path / "config.yaml", "reward: {name: none}\nagent: {name: dreamer, disagreement: 1}")
    assert cite(str(tmp_path)) == [*cite("dreamer"), *cite("plan2explore"), *cite("wanderlust")]


def test_the_citation_file_is_of_this_version():
    citation = yaml.safe_load((CHECKOUT / "CITATION.cff").read_text())
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    assert citation["version"] == project["version"]
    assert citation["title"] in cite("wanderlust")[0]


def test_the_command_names_the_release_to_cite(capsys):
    citation = yaml.safe_load((CHECKOUT / "CITATION.cff").read_text())
    assert wanderlust("--version") == 0
    assert capsys.readouterr().out == f"Wanderlust {citation['version']}\n"
