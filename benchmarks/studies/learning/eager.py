"""EAGER with a reading model, beside plain word matching, another mission's questions and none."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from ....intrinsic import register_reward
from ....intrinsic.language.eager import COLOURS, EAGER, Question, make_questions
from ..commands import Row, trial

SEEDS = range(3)
BABYAI = (
    "env.id=BabyAI-PickupLoc-v0 env.num_envs=32 env.kwargs.mission_words=9 total_steps=40000 "
    "agent.rollout_steps=32 agent.epochs=4 agent.batch_size=256 eval.episodes=200"
)
COLOURED = "env.kwargs.captions=colours reward.events=[pick,drop]"
DOOR_KEY = "env.id=MiniGrid-DoorKey-8x8-v0 total_steps=400000 stop_at_success=0.9"
STATED = (
    "reward=eager reward.events=[pick,unlock,reach] "
    "reward.mission='use the key to open the door and then get to the goal'"
)
MATCHED = f"{STATED} reward.reader=null"
JOBS = {
    ("DoorKey", "model"): f"{DOOR_KEY} {STATED}",
    ("DoorKey", "words"): f"{DOOR_KEY} {MATCHED}",
    ("DoorKey", "model, no repayment"): f"{DOOR_KEY} {STATED} reward.repay=false",
    ("DoorKey", "words, no repayment"): f"{DOOR_KEY} {MATCHED} reward.repay=false",
    ("DoorKey", "none"): f"{DOOR_KEY} reward=none",
    ("PickupLoc", "model"): f"{BABYAI} reward=eager {COLOURED}",
    ("PickupLoc", "words"): f"{BABYAI} reward=eager {COLOURED} reward.reader=null",
    ("PickupLoc", "another mission"): f"{BABYAI} reward=eager_misled {COLOURED}",
    ("PickupLoc", "none"): f"{BABYAI} reward=none",
}
CYCLES = (COLOURS, ("key", "ball", "box"))
SWAPS = {word: cycle[place - 1] for cycle in CYCLES for place, word in enumerate(cycle)}


class MisledEAGER(EAGER):
    """Asks about the mission with every colour and every thing swapped for another."""

    def questions(self, mission: str) -> tuple[Question, ...]:
        return make_questions(" ".join(SWAPS.get(x, x) for x in mission.split()), self.words)


def study(folder: Path) -> Iterator[Row]:
    register_reward("eager_misled", MisledEAGER)
    for seed, ((task, arm), job) in product(SEEDS, JOBS.items()):
        row = trial(f"{job} seed={seed} threads=1 gif=false", folder)
        yield {"task": task, "arm": arm, "seed": seed, **row}
