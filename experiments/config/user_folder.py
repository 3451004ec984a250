"""Reads the YAML files in a user's folder of configs, and says what is wrong with one."""

import io
import re
from pathlib import Path

import yaml
from hydra._internal.core_plugins.file_config_source import FileConfigSource
from hydra.plugins.config_source import ConfigResult
from omegaconf import Container, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from .limits import MAX_BYTES, check_extent

# Hydra itself looks for it only above every other comment, and above a leading `---`.
HEADER = re.compile(r"(?:[ \t]*(?:#.*|%.*|---.*)?\n)*?[ \t]*(?:--- +)?#\s*@package[ \t]+(\S+)")


class UserFolder(FileConfigSource):
    """Takes the place of Hydra's source for the same folder."""

    def is_config(self, config_path: str) -> bool:
        return self._file(config_path) is not None

    def load_config(self, config_path: str) -> ConfigResult:
        file = self._file(config_path)
        assert file is not None
        if file.stat().st_size > MAX_BYTES:
            raise ValueError(f"{file} must have at most {MAX_BYTES:,} bytes.")
        try:
            text = file.read_text(encoding="utf-8-sig")
            config = _parsed(text)
        except UnicodeDecodeError as error:
            raise ValueError(f"{file} must be saved as UTF-8.") from error
        except yaml.MarkedYAMLError as error:
            raise ValueError(f"{file}, {_explained(error)}") from error
        except RecursionError as error:
            raise ValueError(f"{file} is nested too deeply.") from error
        except (yaml.YAMLError, OmegaConfBaseException, ValueError, LookupError) as error:
            raise ValueError(f"{file}: {error}") from error
        header = HEADER.match(text)
        return ConfigResult(
            self.provider, self.full_path(), config, {"package": header[1] if header else None}
        )

    def _file(self, config_path: str) -> Path | None:
        stem = re.sub(r"\.ya?ml$", "", config_path)
        files = (Path(self.path, stem + suffix) for suffix in (".yaml", ".yml"))
        return next((file for file in files if file.is_file()), None)


def _parsed(text: str) -> Container:
    root = yaml.compose(text, yaml.SafeLoader)  # as yet, an alias is only a reference
    check_extent("A config, with its aliases filled in,", root, _children)
    if isinstance(root, yaml.ScalarNode) and root.value:
        raise ValueError(f"Expected lines of KEY: VALUE, not {root.value[:80]!r}.")
    return OmegaConf.load(io.StringIO(text))


def _children(node: yaml.Node | None) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [part for pair in node.value for part in pair]
    return node.value if isinstance(node, yaml.SequenceNode) else []


def _explained(error: yaml.MarkedYAMLError) -> str:
    problem = error.problem or ""
    cause = ", ".join(filter(None, (error.context, problem)))
    if "'\\t'" in problem:
        cause = "YAML does not take a tab here. Use spaces"
    # What is missing from one line shows only on a later one.
    mark = error.context_mark if problem.startswith("could not find") else error.problem_mark
    return f"line {mark.line + 1 if mark else 1}: {cause}."
