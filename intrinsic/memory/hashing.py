"""Observations as 64-bit keys."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ...core.nets.encoders import Encoder, SpaceEncoder
from ...core.randomness import mix
from ...core.spec import Spec
from ...core.tree import Tree


def hash_rows(rows: Tensor, salt: int = 0) -> Tensor:
    """[B, K] values of any type to [B] int64 keys, equal for equal rows."""
    if rows.is_floating_point():
        rows = (rows.float() + 0.0).view(torch.int32)  # adding zero turns -0.0 into 0.0
    elif rows.dtype in (torch.uint8, torch.bool):
        padded = F.pad(rows.to(torch.uint8), (0, 8 - rows.shape[1] % 8))
        rows = padded.contiguous().view(torch.int64)
    positions = torch.arange(rows.shape[1], device=rows.device) + (salt + 1 << 32)
    return mix(rows.long() + mix(positions)).sum(1)


class ExactHash(Encoder):
    """Equal keys for equal observations."""

    width = 1

    def encode(self, arrays: list[Tensor]) -> Tensor:
        keys = [hash_rows(x.reshape(len(x), -1), salt) for salt, x in enumerate(arrays)]
        return sum(keys[1:], start=keys[0])[:, None]


class StateKeys(nn.Module):
    """Observations [..., *obs] to int64 keys [...].

    Args:
        simhash_bits: If given, the key is the signs of this many random projections of the
            whitened observation, so that similar observations share it (Charikar, 2002).
        use_encoder: Key the output of the user's `encoder=`, if there is one.
    """

    def __init__(
        self, spec: Spec, simhash_bits: int | None = None, use_encoder: bool = False
    ) -> None:
        super().__init__()
        self.signs = simhash_bits is not None
        self.features: nn.Module
        if use_encoder and spec.has_user_encoder:
            self.features = encoder = spec.encoder(1, frozen=True)
            if simhash_bits is not None:
                self.features = nn.Sequential(
                    encoder, nn.Linear(encoder.width, simhash_bits, False)
                )
                nn.init.normal_(self.features[1].weight)  # pyright: ignore[reportArgumentType]
        elif simhash_bits is not None:
            layout, bits = spec.observations, simhash_bits
            self.features = SpaceEncoder(layout, spec.whitener, bits, nn.Identity(), bits, None)
            for weight in self.features.parameters():
                if weight.ndim == 2:
                    nn.init.normal_(weight)
        else:
            self.features = ExactHash(spec.observations)
        self.requires_grad_(False)

    def forward(self, obs: Tree) -> Tensor:
        features = self.features(obs)
        if isinstance(self.features, ExactHash):
            return features[..., 0]
        rows = features.reshape(-1, features.shape[-1])
        return hash_rows(rows > 0 if self.signs else rows).reshape(features.shape[:-1])
