"""The one walk over a reward and its members."""

from wanderlust.experiments.config.rewards import map_rewards, text_rewards, with_members


def test_members_are_found_in_tuples_defaults_and_variants():
    reward = {"name": "mine", "members": ("hire", {"name": "airs", "variant": "tuned"}, "oni")}
    names = [options["name"] for options in with_members(reward)]
    assert names == ["mine", "hire", "e3b", "rnd", "airs", "noveld", "e3b", "oni"]
    assert text_rewards(reward) == [{"name": "oni"}]


def test_only_what_changes_is_spelt_out():
    def slower(options):
        return options | {"lr": 0.1} if options["name"] == "rnd" else options

    reward = {"name": "airs", "members": ["hire", "icm", {"name": "disagreement", "members": 3}]}
    hire = {"name": "hire", "members": ["e3b", {"name": "rnd", "lr": 0.1}]}
    assert map_rewards(slower, reward)["members"] == [hire, *reward["members"][1:]]
    assert map_rewards(lambda options: options, reward) is reward
