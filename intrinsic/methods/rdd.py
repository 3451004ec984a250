"""Random distribution distillation (Fang et al., 2025): RND with a noisy target.

    b = |f(s') - mu(s')|^2 / d

f regresses on y = mu(s') + sigma * noise, drawn once per visit. The mean of n such targets has
a squared error of sigma^2 / n, so the bonus behaves like a count.
"""

from torch import Tensor

from ..parts import (
    Distillation,
    Memo,
    Method,
    NonNegative,
    Spec,
    Transitions,
    VisitSeeds,
    Width,
    normal_from,
    register_reward,
    with_seeds,
)


@register_reward("rdd")
class RDD(Method):
    """Lifelong novelty that decays like one over the visit count.

    Args:
        width: d, the outputs of the target: by default 512 with images, else 64.
        sigma: The deviation of the target's noise. 0 gives RND.
    """

    defaults = {"weight": 0.01, "normalize": "centered", "whiten": "all"}

    def __init__(self, spec: Spec, width: Width | None = None, sigma: NonNegative = 1.0) -> None:
        super().__init__()
        self.sigma = sigma
        self.novelty = Distillation(spec, width)
        self.tickets = VisitSeeds(spec.num_envs)

    def observe(self, batch: Transitions) -> Memo:
        # The seed fixes the visit's noise. Fresh noise in each epoch would count updates instead.
        return {"ticket": self.tickets.draw(batch)}

    def score(self, batch: Transitions, memo: Memo) -> Tensor:
        return self.novelty.mean_squared_error(batch.next_obs)

    def before_training(self, batch: Transitions, memo: Memo) -> Memo:
        return with_seeds(batch, memo, "ticket")

    def loss(self, batch: Transitions, memo: Memo) -> Tensor:
        error = self.novelty(batch.next_obs)
        return (error - self.sigma * normal_from(memo["ticket"], error.shape[-1])).square().mean(-1)
