"""The files that Hydra is about to merge, and which of the shipped settings apply to them."""

from typing import Any

from hydra._internal.config_repository import IConfigRepository
from hydra.core.default_element import ResultDefault

from .choices import SHIPPED, USER, group_choices, registered_by_user


class Layers:
    """Hydra's defaults list. A later file wins over an earlier one."""

    def __init__(self, defaults: list[ResultDefault], repository: IConfigRepository) -> None:
        self.defaults, self._repository = list(defaults), repository

    def paths(self, group: str, provider: str = "") -> list[str]:
        """The files of a group, such as "env/gym": all of them, or those of one provider."""
        paths = (str(default.config_path) for default in self.defaults)
        in_group = (path for path in paths if path.startswith(f"{group}/"))
        return [path for path in in_group if self._file(path).provider.startswith(provider)]

    def drop_foreign_options(self) -> None:
        """Shipped options are tuned for a shipped agent and reward, and are forced on no other."""
        registered = registered_by_user()
        shipped_agents = {f"agent/{name}" for name in group_choices("agent")}
        if f"agent/{self._value('agent', 'name')}" in registered & shipped_agents:
            for path in self.paths("recipe", SHIPPED) + self.paths("sweep", SHIPPED):
                self._file(path).config.pop("agent", None)
        if len(self.paths("recipe")) == len(self.paths("recipe", SHIPPED)) == 1:
            recipe = self._file(self.paths("recipe")[0])
            tuned_for = [f"reward/{recipe.defaults_list[0].value}"]
            if not tuned_for == self.paths("reward") == self.paths("reward", SHIPPED):
                recipe.config.pop("reward", None)
        own = {*self.paths("env", USER), *self.paths("agent", USER), *registered}
        for path in self.paths("preset", SHIPPED):
            _, agent, env = path.split("/")
            if {f"agent/{agent}", f"env/{env}"} & own and not self.paths("preset", USER):
                self.defaults = [x for x in self.defaults if x.config_path != path]

    def _value(self, group: str, key: str) -> Any:
        """What the last file of a group that has `key` says."""
        files = (self._file(path).config for path in reversed(self.paths(group)))
        return next((file[key] for file in files if key in file), None)

    def _file(self, path: str) -> Any:
        return self._repository.load_config(path)
