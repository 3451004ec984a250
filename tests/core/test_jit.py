"""Compiled code runs where Numba cannot cache it, and without Numba's private option."""

import runpy

import numba
import numpy as np
import pytest

from wanderlust.core.jit import jit


@pytest.fixture
def first(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "module.py").write_text("def first(values):\n    return values[0]\n")
    return runpy.run_path(str(tmp_path / "module.py"))["first"]


def test_code_is_cached_beside_its_file(first, tmp_path):
    compiled = jit(allocates=False)(first)
    assert compiled(np.arange(3, 6)) == 3 and compiled.targetoptions["_nrt"] is False
    assert list(tmp_path.glob("__pycache__/*.nbc"))


def test_no_writable_folder_is_needed(first, tmp_path, monkeypatch):
    blocked = tmp_path / "__pycache__"
    blocked.touch()  # a file in the way stops root too, as permissions would not
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(blocked))
    with pytest.warns(UserWarning, match="NUMBA_CACHE_DIR"):
        assert jit()(first)(np.arange(3, 6)) == 3


def test_the_private_option_is_not_needed(first, monkeypatch):
    owner = next(base for base in numba.core.cpu.CPUTargetOptions.__mro__ if "_nrt" in vars(base))
    monkeypatch.delattr(owner, "_nrt")
    assert jit(allocates=False)(first)(np.arange(3, 6)) == 3
