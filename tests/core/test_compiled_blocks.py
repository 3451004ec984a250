"""The compiled building blocks of small networks, against NumPy and autograd."""

import numpy as np
import pytest
import torch
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st

from wanderlust.core.clock import EpisodeTime
from wanderlust.core.compiled import plain_torch
from wanderlust.core.distinct import distinct_rows
from wanderlust.core.nets.products import NO_FLOOR, product
from wanderlust.core.threads import in_parallel, shares_of
from wanderlust.intrinsic import Spec
from wanderlust.intrinsic.memory.ellipse import Ellipse

GRID = spaces.Box(0, 255, (7, 7, 3), np.uint8)
SPACES = {
    "grid": GRID,
    "categories": spaces.MultiDiscrete([3, 4], start=[-1, 2]),
    "vector": spaces.Box(-1, 1, (2, 3)),
    "mixed": spaces.Dict(view=GRID, place=spaces.Box(-1, 1, (2,))),
}


@given(
    rows=st.integers(1, 20),
    terms=st.sampled_from([1, 7, 128, 300]),
    columns=st.sampled_from([1, 8, 13, 64, 139]),
    transposed=st.booleans(),
    floor=st.sampled_from([0.0, NO_FLOOR]),
)
def test_products_of_any_size_equal_numpys(rows, terms, columns, transposed, floor):
    rng = np.random.default_rng(0)
    shapes = ((rows, terms), (terms, columns), (rows if transposed else 1, columns))
    left, right, start = (rng.standard_normal(shape, np.float32) for shape in shapes)
    left = np.asfortranarray(left) if transposed else left
    actual = product(left, right, start, floor)
    expected = np.maximum(start + left.astype(float) @ right, floor)
    np.testing.assert_allclose(actual, expected, atol=1e-4)


def test_a_relu_does_not_hide_nan():
    left, right = np.full((1, 1), np.nan, np.float32), np.ones((1, 75), np.float32)
    assert np.isnan(product(left, right, floor=0.0)).all()


@given(st.lists(st.tuples(st.integers(-2, 2), st.sampled_from([0, 1, 2**40])), min_size=1))
def test_distinct_rows_are_numbered_as_they_first_appear(rows):
    first, inverse = distinct_rows(np.array(rows))
    distinct = list(dict.fromkeys(rows))
    assert first.tolist() == [rows.index(row) for row in distinct]
    assert inverse.tolist() == [distinct.index(row) for row in rows]


@pytest.mark.parametrize("name", SPACES)
@pytest.mark.parametrize("shape", [(), (3,), (50, 2), (300,)], ids=str)
def test_an_encoder_gives_the_features_and_gradients_of_plain_torch(name, shape):
    space = SPACES[name]
    encoder = Spec(space, spaces.Discrete(2), 1, hidden=70).encoder(9, layer_norm=True)
    space.seed(0)
    # Few states, so that most repeat. A grid's codes are out of range, and wrap around.
    pool = [space.sample() for _ in range(10)]
    chosen, leaves = torch.randint(10, shape), encoder.layout.leaves
    obs = encoder.layout.assemble(
        [torch.tensor(np.array([leaf.read(x) for x in pool]))[chosen] for leaf in leaves]
    )
    upstream = torch.randn(*shape, 9)

    def results():
        encoder.zero_grad()
        features = encoder(obs)
        features.backward(upstream)
        return features, [parameter.grad for parameter in encoder.parameters()]

    with plain_torch():
        expected = results()
    torch.testing.assert_close(results(), expected, rtol=1e-3, atol=1e-3)


def test_a_backward_pass_refuses_weights_that_have_changed():
    encoder = Spec(spaces.Discrete(3), spaces.Discrete(2), 1).encoder(4)
    features = encoder(torch.tensor([0, 1]))
    next(encoder.parameters()).detach().add_(1)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        features.sum().backward()


def test_shares_cover_everything_and_an_error_reaches_the_caller():
    shares = shares_of(7, threads=3)
    assert in_parallel(lambda share: list(range(7))[share], shares) == [[0, 1], [2, 3], [4, 5, 6]]
    assert shares_of(1, threads=4) == shares_of(1, threads=0) == [slice(0, 1)]
    with pytest.raises(ZeroDivisionError):
        in_parallel(lambda number: 1 / number, [1, 0])


def test_a_reparametrised_layer_still_trains():
    encoder = Spec(SPACES["vector"], spaces.Discrete(2), 1).encoder(4)
    layer = torch.nn.utils.spectral_norm(encoder.head[1])
    encoder(torch.rand(3, 2, 3)).sum().backward()
    assert layer.weight_orig.grad.any()


def test_the_loops_refuse_shapes_that_they_would_read_past():
    encoder = Spec(GRID, spaces.Discrete(2), 1).encoder(4)
    with pytest.raises(ValueError, match="147 inputs was given 75"):
        encoder.stack().forward(np.zeros((2, 75), np.uint8))
    valid, features = torch.ones(1, 1, dtype=torch.bool), torch.zeros(1, 1, 5)
    with pytest.raises(ValueError, match=r"\(1, 1, 4\)"):
        Ellipse(1, 4, 0.1).add(features, features, valid, EpisodeTime(valid, valid, valid))
