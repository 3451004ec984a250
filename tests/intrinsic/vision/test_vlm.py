"""The three forms by hand, the sources of frames, the cache, and distillation."""

import io
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from gymnasium import spaces

from support.streams import close, same_state, scripted
from support.vision import Colours, colour_reward, filled, paint, painted, redness, shown
from wanderlust.intrinsic.vision import contact_sheet, embeddings
from wanderlust.intrinsic.vision.embeddings import Embeddings

DATA = Path(__file__).parents[2] / "data"
FRAME = filled(153, 204, 0)  # s = (0.6, 0.8), where red is (1, 0) and green is (0, 1)
AGAINST_GREEN = {"form": "threshold", "negatives": "green", "temperature": 0.1}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 0.6),
        ({"baseline": "green", "alpha": 0}, 0.60),
        ({"baseline": "green", "alpha": 0.5}, 0.63),
        ({"baseline": "green", "alpha": 1}, 0.64),
        ({"goal": ["red", "green"]}, 0.7),  # the mean is not scaled back to length 1
        ({"form": "contrast", "negatives": "green"}, -0.1),
        ({"form": "contrast", "negatives": ["green", "blue"], "alpha": 0.75}, 0.35),
        ({"form": "contrast", "negatives": "green", "bounds": [-0.2, 0.2]}, 0.25),
        ({"bounds": [0, 0.5], "factor": lambda obs: obs[..., 0] + 3}, 3),
        (AGAINST_GREEN | {"threshold": 0.119}, 1),
        (AGAINST_GREEN | {"threshold": 0.120}, 0),
    ],
)
def test_each_form_by_hand(options, expected):
    close(colour_reward(**options).compute(shown([FRAME])), [[expected]])


def test_the_threshold_is_of_a_softmax_at_the_models_own_temperature():
    frames = [filled(100, 101, 99), filled(102, 100, 100)]
    sheet = contact_sheet(
        frames, "red", form="threshold", negatives=["green", "blue"], model=Colours()
    )
    colours = torch.tensor(np.array(frames)[:, 0, 0]).double()
    close(sheet.scores, (100 * colours / colours.norm(dim=1, keepdim=True)).softmax(1)[:, 0])


def box(*shape, high=255, dtype=np.uint8):
    return spaces.Box(0, high, shape, dtype)


BLUE, PLANES = filled(0, 0, 255), FRAME.transpose(2, 0, 1)
TWO_VIEWS = spaces.Dict(front=box(16, 16, 3), top=box(16, 16, 3))


@pytest.mark.parametrize(
    ("space", "obs", "frames", "expected"),
    [
        (box(16, 16, 3), FRAME, None, 0.6),
        (box(3, 16, 16), PLANES, None, 0.6),
        (box(3, 16, 16, high=1, dtype=np.float32), PLANES / 255, "observation", 0.6),
        (box(2, 16, 16, 3), np.stack([BLUE, FRAME]), None, 0.6),  # Gymnasium's stack
        (box(16, 16, 6), np.concatenate([BLUE, FRAME], 2), None, 0.6),  # SB3's
        (box(4, 16, 16), np.full((4, 16, 16), 9, np.uint8), None, 3**-0.5),
        (TWO_VIEWS, {"front": BLUE, "top": FRAME}, "top", 0.6),
        (box(1, high=3, dtype=np.float32), np.ones(1), paint, redness(1)),
        (box(1, high=3, dtype=np.float32), np.ones(1), "support.vision:paint", redness(1)),
    ],
)
def test_the_frame_is_the_newest_picture_after_the_step(space, obs, frames, expected):
    def step_of(value):
        return (
            {k: step_of(x) for k, x in value.items()} if type(value) is dict else value[None, None]
        )

    before = space.sample()
    batch = replace(scripted([[0]]), obs=step_of(before), next_obs=step_of(obs))
    close(colour_reward(space=space, frames=frames).compute(batch), [[expected]])


def test_each_frame_is_embedded_once_in_batches_and_then_comes_from_the_disk():
    first, second = Colours(), Colours()
    batch = painted(np.tile(np.linspace(0, 3, 6), 2)[:, None])
    rewards = [colour_reward(model=model) for model in (first, second)]
    bonuses = [reward.compute(batch) for reward in rewards]
    assert torch.equal(*bonuses) and (first.batches, second.batches) == ([4, 2], [])
    assert rewards[1].update(batch) == {"model/queries": 0, "model/cached": 7}


def test_the_disk_stops_growing_at_its_limit(monkeypatch):
    monkeypatch.setattr(embeddings, "MAX_STORED", 4)
    frames, model = [paint(x) for x in np.linspace(0, 3, 6)], Colours()
    assert np.array_equal(*(Embeddings(model, None).of_frames(frames) for _ in range(2)))
    assert model.batches == [4, 2, 2]


def test_a_distilled_reward_pays_the_models_scores_without_frames():
    model, rng = Colours(), np.random.default_rng(0)
    training = {"epochs": 60, "lr": 0.01, "hidden": 32}
    reward = colour_reward(model=model, num_envs=4, distill=40, frame_every=1, **training)
    reward.compute(batch := painted(rng.uniform(0, 3, (32, 4))))
    assert reward.update(batch)["frames"] == 40 and sum(model.batches) <= 40
    assert not reward.method.wants_frames()
    states = rng.uniform(0.2, 2.8, (5, 4))
    close(reward.compute(scripted(states)), redness(states), atol=0.05)


def test_the_sample_spreads_over_the_steps_and_over_many_environments():
    reward = colour_reward(num_envs=50, distill=1000, frame_every=10, frames=paint)
    steps, envs = np.mgrid[:400, :50]
    reward.compute(scripted(steps + envs / 100))
    sample = reward.method.student.sample
    states = sample.buffer.observations(slice(sample.size))[:, 0].double().numpy()
    steps, counts = np.unique(states // 1, return_counts=True)
    assert steps[0] == 0 and 20 < len(steps) < 60 and set(counts) == {8}
    assert len(set(steps % 10)) > 5 and len(set((states % 1).round(2))) > 45


def test_the_model_is_shared_and_never_saved():
    model = Colours()
    model.weights = torch.zeros(1 << 20)
    reward = colour_reward(model=model, distill=8)
    assert reward.frozen_copy().method.scorer.embeddings.model is model
    torch.save(reward.state_dict(), file := io.BytesIO())
    assert len(file.getvalue()) < 50_000
    with pytest.raises(ValueError, match=r"saved for another goal.*red.*green"):
        colour_reward(goal="green", distill=8).load_state_dict(reward.state_dict())


def test_a_model_that_fails_leaves_the_sample_as_it_was(monkeypatch):
    reward = colour_reward(distill=8)
    before = reward.state_dict()["lifelong"]
    with pytest.raises(ValueError, match="zero, NaN or infinite"):
        reward.compute(shown([filled(0)]))
    after = reward.state_dict()["lifelong"]
    assert all(same_state(before[key], after[key]) for key in before if "student" in key)


def test_the_sheet_shows_the_best_above_the_worst(tmp_path):
    states = [1, 3, 3, 0, 2, 1.5]
    sheet = contact_sheet(map(paint, states), "red {0} $x", shown=2, model=Colours())
    close(sheet.scores, redness(states), atol=0.005)
    pixels = np.asarray(sheet.image)
    tiles = [tuple(pixels[y, x]) for y in (150, 450) for x in (100, 350)]
    assert tiles == [tuple(paint(state)[0, 0]) for state in (3, 2, 0, 1)]
    sheet.save(tmp_path / "sheet.png")
    assert (tmp_path / "sheet.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="2 different frames"):
        contact_sheet([FRAME, FRAME], "red", model=Colours())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": None}, "option goal="),
        ({"goal": ["red", 3]}, "goal must be some text"),
        ({"goal": ["red"] * 1001}, "1 to 1,000 texts"),
        ({"form": "contrast"}, "needs negatives="),
        ({"negatives": "green"}, "needs form="),
        ({"form": "contrast", "baseline": "green"}, "no baseline"),
        ({"temperature": 0.1}, "belongs to form='threshold'"),
        ({"threshold": 0.9}, "threshold belongs to form='threshold'"),
        ({"baseline": "red too"}, "mean the same"),
        ({"bounds": [1, 0]}, "must rise"),
        ({"bounds": 1}, "two numbers"),
        ({"factor": lambda obs: obs}, r"factor must give \[T, B\]"),
        ({"frames": "observation"}, "holds none"),
        ({"frames": "rendre"}, "Did you mean 'render'"),
        ({"frames": "never_imported:draw"}, r"imports=\[MODULE\]"),
        ({"frames": lambda obs: np.zeros((8, 8, 3))}, "must be uint8"),
        ({"frames": lambda obs: np.zeros((1, 5000), np.uint8)}, "limit is 4096"),
        ({"space": TWO_VIEWS}, "'front' or 'top'"),
        ({"model": {"nmae": "x"}}, "Did you mean 'name'"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        colour_reward(**options).compute(shown([FRAME]))


def test_a_cache_of_format_version_1_answers_without_the_model(tmp_path, monkeypatch):
    monkeypatch.delattr("wanderlust.intrinsic.vision.image_text._pretrained")
    cache = shutil.copy(DATA / "embeddings_v1.sqlite", tmp_path)
    options = {"form": "threshold", "negatives": "a green square", "cache": cache}
    red, green = contact_sheet([paint(3), paint(0)], "a red square", **options).scores
    assert red > 0.99 and green < 0.01
