"""The interface that every language model offers."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self


class Reply(NamedTuple):
    """What a model said.

    Attributes:
        log_odds: log P(yes) - log P(no), if the model's first token tells.
        complete: False if the token limit cut the text short.
    """

    text: str
    log_odds: float | None = None
    complete: bool = True


class PicturePrompt(str):
    """A prompt that comes with pictures. As a text it names them, so the cache tells them apart.

    Attributes:
        text: The words alone.
        pictures: PNG files in base64, which the words call "Picture 1", "Picture 2" and so on.
    """

    text: str
    pictures: tuple[str, ...]

    def __new__(cls, text: str, pictures: Sequence[str]) -> Self:
        digests = (hashlib.sha256(picture.encode()).hexdigest() for picture in pictures)
        prompt = super().__new__(cls, "\n".join([text, *digests]))
        prompt.text, prompt.pictures = text, tuple(pictures)
        return prompt

    def __reduce__(self) -> tuple[Any, ...]:
        return PicturePrompt, (self.text, self.pictures)


class LanguageModel(ABC):
    """A back end. Caching, budgets and parsing are done for it.

    Attributes:
        batch_size: How many prompts it takes to keep the model busy.
        reads_pictures: Whether `reply` shows the model the pictures of a `PicturePrompt`.
    """

    batch_size: int = 16
    reads_pictures: bool = False

    @property
    @abstractmethod
    def identity(self) -> Mapping[str, Any]:
        """JSON values that name the model and every setting that changes its replies."""

    @abstractmethod
    def reply(self, prompts: Sequence[str], yes_no: bool) -> Iterator[tuple[int, Reply]]:
        """Yield each prompt's position and reply, in any order, as soon as it is there.

        Args:
            yes_no: The prompts ask for yes or no, so a reply may give `log_odds`.

        Raises:
            ConnectionError: For a fault that may pass.
        """

    def load(self) -> None:  # noqa: B027
        """Do the set-up that must not happen on a background thread."""

    def __deepcopy__(self, memo: object) -> Self:
        return self  # copies of a reward share their model


def model_source(name: str) -> str:
    """A hub's name as it is, or a folder's full path."""
    path = Path(name).expanduser()
    return str(path.resolve()) if path.is_dir() else name


def model_settings(choice: object, other_choice: str) -> dict[str, Any]:
    """The settings that a model's name or a mapping states. Those that are None are left out."""
    if not isinstance(choice, str | Mapping):
        raise ValueError(f"model must be a name, a mapping or {other_choice}, not {choice!r}.")
    given = {"name": choice} if isinstance(choice, str) else choice
    return {name: value for name, value in given.items() if value is not None}
