"""What all captioners say, and how."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...core.captions import CAPTION_KEYS

Captioner = Callable[[Any, Any, Any, Mapping[str, Any]], Mapping[str, str] | str]
"""One environment's (obs, action, next_obs, info) to a caption, or to one per caption key."""


def checked_captions(result: Any) -> dict[str, str]:
    """What a user's captioner returned, as a mapping."""
    captions = {"caption": result} if isinstance(result, str) else result
    is_text = isinstance(captions, Mapping) and all(isinstance(x, str) for x in captions.values())
    if not is_text or "caption" not in captions or not captions.keys() <= set(CAPTION_KEYS):
        raise ValueError(
            "A captioner must return text, or a mapping to text from 'caption' and optionally "
            f"'state_caption' and 'next_state_caption', not {result!r}."
        )
    # NumPy's own strings would give a vector environment's info a fixed, truncating width.
    return {key: str(text) for key, text in captions.items()}


def listed(things: Iterable[str]) -> str:
    """Such as "a, b and c", or "nothing"."""
    *most, last = list(things) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def with_article(thing: str) -> str:
    return f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"
