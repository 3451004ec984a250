"""MiniGrid as text, read from the agent's own view, so every back end gets the same words.

A batch of steps becomes integer codes, and each distinct code becomes text once.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ...core.captions import CAPTION_KEYS
from ..kernels.grid import cells as c
from ..kernels.grid.rules import FORWARD, TOGGLE
from .batched import BatchCaptioner
from .words import listed, with_article

_KINDS = {
    c.KEY: "key",
    c.BALL: "ball",
    c.BOX: "box",
    c.DOOR: "door",
    c.GOAL: "goal",
    c.LAVA: "lava",
}
_COLOURS = ("red", "green", "blue", "purple", "yellow", "grey")
_DOOR_STATES = ("open", "closed", "locked")
_PORTABLE = (c.KEY, c.BALL, c.BOX)
# With the kinds that each can be done to. Of two events in one step, the earlier is told.
_EVENTS = {
    "reach the {}": (c.GOAL,),
    "step into the {}": (c.LAVA,),
    "pick up the {}": _PORTABLE,
    "drop the {}": _PORTABLE,
    "unlock the {}": (c.DOOR,),
    "open the {}": (c.DOOR, c.BOX),
    "close the {}": (c.DOOR,),
    "fail to open the {}": (c.DOOR,),
    "walk through the {}": (c.DOOR,),
    "find the {}": tuple(_KINDS),
    "bump into a wall": (c.WALL,),
}
_VERBS = ("", *_EVENTS)
_CODES = 256  # of a kind, and of each other channel of a view


class MiniGridCaptioner(BatchCaptioner):
    """Captions such as "pick up the key", for a wrapper's `extras=`.

    Args:
        colours: Say "pick up the red key". It makes several times as many distinct captions.

    Attributes:
        vocabulary: Every caption of an event that it can give.
    """

    def __init__(self, colours: bool = False) -> None:
        self.colours = colours
        self._hues = range(c.NUM_COLOURS if colours else 1)
        # A thing is a kind, a colour and a door's state. A view's things fit into one int64.
        self._things = [
            (kind, hue, state)
            for kind in _KINDS
            for hue in self._hues_of(kind)
            for state in range(len(_DOOR_STATES) if kind == c.DOOR else 1)
        ]
        self._bits = np.zeros((16, 8, 4), np.int64)
        for bit, (kind, hue, state) in enumerate(self._things):
            self._bits[kind, hue if len(self._hues_of(kind)) > 1 else slice(None), state] = 1 << bit
        self.vocabulary = tuple(
            event.format(self._name(kind, hue))
            for event, kinds in _EVENTS.items()
            for kind in kinds
            for hue in self._hues_of(kind)
        )
        self._event_texts: dict[int, str] = {}
        self._state_texts: dict[int, str] = {}

    def describe(
        self, views: np.ndarray, actions: np.ndarray, next_views: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Views [N, width, height, 3] and actions [N] to arrays [N] of text."""
        (seen, state), (next_seen, next_state) = self._read(views), self._read(next_views)
        events = self._event_codes(views, actions, next_views, next_seen & ~seen)
        if len(self._state_texts) > 1 << 18:
            self._state_texts.clear()
        texts = (
            _decode(events, self._event_texts, self._event_text),
            _decode(state, self._state_texts, self._state_text),
            _decode(next_state, self._state_texts, self._state_text),
        )
        return dict(zip(CAPTION_KEYS, texts, strict=True))

    def describe_states(self, views: np.ndarray) -> np.ndarray:
        return _decode(self._read(views)[1], self._state_texts, self._state_text)

    def _as_array(self, obs: Any) -> np.ndarray:
        view = np.asarray(obs["image"] if isinstance(obs, Mapping) else obs)
        if view.ndim != 3 or view.shape[2] != 3 or (view > (10, 5, 2)).any():
            raise ValueError(
                "MiniGridCaptioner reads the agent's symbolic view, [width, height, 3], and this "
                f"observation of shape {view.shape} is none. Caption inside any pixel wrapper."
            )
        return view.astype(np.uint8)

    def _read(self, views: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The bits [N] of the things in view or in hand, and a code [N] that tells them apart."""
        cells = (views[..., 0].astype(np.intp) << 5) + (views[..., 1] << 2) + views[..., 2]
        bits = self._bits.ravel().take(cells)
        agent = (slice(None), views.shape[1] // 2, -1)
        held = bits[agent].copy()
        bits[agent] = 0
        visible = np.bitwise_or.reduce(bits.reshape(len(views), -1), axis=1)
        return visible | held, visible | np.frexp(held)[1].astype(np.int64) << len(self._things)

    def _event_codes(
        self, views: np.ndarray, actions: np.ndarray, next_views: np.ndarray, new: np.ndarray
    ) -> np.ndarray:
        middle = views.shape[1] // 2
        front, next_front = views[:, middle, -2], next_views[:, middle, -2]
        hand, next_hand = views[:, middle, -1], next_views[:, middle, -1]
        kind, state, next_state = front[:, 0], front[:, 2], next_front[:, 2]
        moves, toggles = actions == FORWARD, actions == TOGGLE
        tries_door = toggles & (kind == c.DOOR)
        happened = [
            moves & (kind == c.GOAL),
            moves & (kind == c.LAVA),
            (hand[:, 0] == c.EMPTY) & (next_hand[:, 0] != c.EMPTY),
            drops := (hand[:, 0] != c.EMPTY) & (next_hand[:, 0] == c.EMPTY),
            tries_door & (state == c.LOCKED) & (next_state == c.OPEN),
            tries_door & (state == c.CLOSED) | toggles & (kind == c.BOX),
            tries_door & (state == c.OPEN),
            tries_door,
            moves & (kind == c.DOOR) & (state == c.OPEN),
            new != 0,
            moves & (kind == c.WALL),
        ]
        stacked = np.stack(happened)
        verb = (stacked.argmax(0) + 1) * stacked.any(0)
        thing = np.where(drops[:, None], hand, front)[:, :2].astype(np.int64)
        if (finds := verb == _VERBS.index("find the {}")).any():
            thing[finds] = np.array(self._things)[np.frexp(new[finds])[1] - 1, :2]
        return np.where(verb > 0, (verb * _CODES + thing[:, 0]) * _CODES + thing[:, 1], 0)

    def _event_text(self, code: int) -> str:
        verb, kind, hue = code // _CODES**2, code // _CODES % _CODES, code % _CODES
        return _VERBS[verb].format(self._name(kind, hue))

    def _state_text(self, code: int) -> str:
        names = [
            "lava" if kind == c.LAVA else with_article(self._name(kind, hue, state))
            for kind, hue, state in self._things
        ]
        visible = [name for bit, name in enumerate(names) if code >> bit & 1]
        held = code >> len(names)
        return f"You see {listed(visible)}. You carry {names[held - 1] if held else 'nothing'}."

    def _name(self, kind: int, hue: int, state: int | None = None) -> str:
        words = [_DOOR_STATES[state]] if kind == c.DOOR and state is not None else []
        words += [_COLOURS[hue]] if len(self._hues_of(kind)) > 1 else []
        return " ".join([*words, _KINDS.get(kind, "")])

    def _hues_of(self, kind: int) -> range:
        return self._hues if kind in (*_PORTABLE, c.DOOR) else range(1)


def _decode(codes: np.ndarray, known: dict[int, str], text_of: Callable[[int], str]) -> np.ndarray:
    numbers = codes.tolist()
    for code in set(numbers) - known.keys():
        known[code] = text_of(code)
    return np.array([known[code] for code in numbers], dtype=object)
