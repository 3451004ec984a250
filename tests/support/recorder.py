"""A method that tells which transitions it was given."""

import torch
from torch import nn

from wanderlust.intrinsic import Method


class Recorder(Method):
    """The step from state a to state b earns 10 * a + b, times a learnt gain that starts at 1."""

    defaults = {"normalize": "none", "lr": 1e-12}

    def __init__(self, spec):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(()))
        self.leaf = spec.observations.leaves[0]
        self.trained_on, self.captions = [], []

    def observe(self, batch):
        if batch.extras:
            self.captions += batch.extras["caption"][batch.valid.numpy()].tolist()
        return {}

    def score(self, batch, memo):
        return self.gain * self.code(batch)

    def loss(self, batch, memo):
        self.trained_on += self.code(batch).flatten().tolist()
        return self.score(batch, memo)

    def code(self, batch):
        left, reached = (
            self.leaf.read(x).reshape(*batch.shape, -1) for x in (batch.obs, batch.next_obs)
        )
        return (10 * left + reached)[..., 0].float()
