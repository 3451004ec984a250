"""The labels, the order and the colours that a user gives to methods."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from matplotlib.colors import is_color_like, to_hex

from ...core.options import unknown
from .records import one_line


@dataclass(frozen=True)
class Naming:
    """Methods go by the names that a leaderboard gives them, or in `order` and `colors` by label.

    Attributes:
        colors: As "#rrggbb", so that nothing else reaches a page's styles.
    """

    labels: Mapping[str, str] = field(default_factory=dict)
    order: Sequence[str] = ()
    colors: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def checked(
        labels: Mapping[str, str], order: Iterable[str], colors: Mapping[str, str]
    ) -> "Naming":
        for option, given in (("label", labels), ("color", colors)):
            if not isinstance(given, Mapping):
                raise ValueError(f"{option} must be a mapping by method, not {given!r}.")
        for method, label in labels.items():
            if not isinstance(label, str) or not one_line(label):
                raise ValueError(f"The label of {method!r} must be some text, not {label!r}.")
        for method, color in colors.items():
            if not is_color_like(color):
                raise ValueError(
                    f"{color!r}, given for {method!r}, is no colour. Write it like '#0072b2', or "
                    "by one of Matplotlib's names, such as 'teal'."
                )
        return Naming(
            {one_line(method): one_line(label) for method, label in labels.items()},
            [one_line(method) for method in order],
            {one_line(method): to_hex(color) for method, color in colors.items()},
        )

    def shown_names(self, methods: Iterable[str]) -> dict[str, str]:
        """Each method's label, or else its name. Refuses what fits none of `methods`."""
        shown = {method: self.labels.get(method, method) for method in methods}
        if wrong := [method for method in self.labels if method not in shown]:
            raise unknown("method to label:", wrong[0], shown)
        if shared := [name for name, uses in Counter(shown.values()).items() if uses > 1]:
            raise ValueError(
                f"Several methods would be called {shared[0]!r}. To count them as one, pass the "
                "setting in which they differ to --ignore or --per-task."
            )
        known = {*shown, *shown.values()}
        for purpose, named in (("order", self.order), ("colour", self.colors)):
            if wrong := [method for method in named if method not in known]:
                raise unknown(f"method to {purpose}:", wrong[0], known)
        return shown

    def in_order(self, methods: Sequence[str]) -> list[str]:
        """Those of the shown `methods` that `order` lists, and then the others as they stand."""
        listed = [name for name in map(self._shown, self.order) if name in methods]
        return list(dict.fromkeys([*listed, *methods]))

    def chosen_colors(self) -> dict[str, str]:
        """By shown name."""
        return {self._shown(method): color for method, color in self.colors.items()}

    def _shown(self, name: str) -> str:
        return name if name in self.labels.values() else self.labels.get(name, name)
