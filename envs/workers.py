"""A vector environment whose members are shared out among worker processes.

Gymnasium's AsyncVectorEnv starts a process per environment. Here each process steps several, so
that 64 environments on 8 cores cost 8 processes and 8 messages per step.
"""

import atexit
import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import traceback
import weakref
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import cloudpickle
import gymnasium as gym
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space

from ..core.processes import describe_exit, main_module_hidden
from ..core.threads import shares_of

# Forked workers share the parent's imports, but forking is safe only on Linux.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_GRACE_SECONDS = 2.0  # for a worker to close its environments, before it is killed
_ORPHAN_CHECK_SECONDS = 0.5


class WorkerEnvs(VectorEnv[Any, Any, Any]):
    """Gives the results of a SyncVectorEnv of the same environments.

    If a worker raises or dies, all workers are stopped and the error is raised here. Workers
    also stop when this object is closed or collected, and when its process ends in any way.
    """

    def __init__(
        self,
        make_env: Callable[[], gym.Env[Any, Any]],
        num_envs: int,
        num_workers: int,
        mode: AutoresetMode,
    ) -> None:
        self.num_envs = num_envs
        self._shares = shares_of(num_envs, num_workers)
        self._pipes: list[Any] = []
        self._processes: list[Any] = []
        self._stop = weakref.finalize(self, _stop, os.getpid(), self._pipes, self._processes)
        # Before multiprocessing's own exit handler, which would wait on a SIGTERM that they ignore.
        atexit.register(self._stop)
        context: Any = multiprocessing.get_context(START_METHOD)
        is_spawned = START_METHOD == "spawn"
        # cloudpickle also sends lambdas, and what a script or a notebook has defined.
        maker = cloudpickle.dumps(make_env) if is_spawned else make_env
        for share in self._shares:
            ours, theirs = context.Pipe()
            arguments = (theirs, ours, os.getpid(), maker, share.stop - share.start, mode)
            process = context.Process(target=_work, args=arguments, daemon=True)
            with main_module_hidden() if is_spawned else contextlib.nullcontext():
                process.start()
            theirs.close()
            self._pipes.append(ours)
            self._processes.append(process)

        description = self._ask(dict.fromkeys(range(num_workers), ("describe",)))[0]
        self.single_observation_space, self.single_action_space = description[:2]
        self.metadata, self.render_mode = description[2:]
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._latest_obs: dict[int, Any] = {}

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if seed is None or isinstance(seed, int):
            seed = [None if seed is None else seed + env for env in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"Got {len(seed)} seeds for {self.num_envs} environments.")
        mask, requests = (options or {}).get("reset_mask"), {}
        if mask is not None and not (self._latest_obs or mask.all()):
            raise ResetNeeded("The first reset must include every environment.")
        for worker, share in enumerate(self._shares):
            if mask is None:
                requests[worker] = ("reset", seed[share], options)
            elif mask[share].any():
                own_options = {**(options or {}), "reset_mask": mask[share]}
                requests[worker] = ("reset", seed[share], own_options)
        return self._gather(self._ask(requests))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        parts = _split(self.single_action_space, actions, self._shares)
        answers = self._ask({worker: ("step", part) for worker, part in enumerate(parts)})
        obs, info = self._gather(answers)
        reward, terminated, truncated = (
            np.concatenate([answer[field] for answer in answers.values()]) for field in (1, 2, 3)
        )
        return obs, reward, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        answers = self._ask(dict.fromkeys(range(len(self._shares)), ("render",)))
        return tuple(frame for frames in answers.values() for frame in frames)

    def close_extras(self, **kwargs: Any) -> None:
        self._stop()

    def _ask(self, requests: Mapping[int, tuple[Any, ...]]) -> dict[int, Any]:
        """Send each worker its request, and then wait for all the answers."""
        if not self._stop.alive:
            raise RuntimeError("These environments are closed.")
        try:
            for worker, request in requests.items():
                # A dead worker is reported by `_receive`, along with any last message.
                with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                    self._pipes[worker].send(request)
            return {worker: self._receive(worker) for worker in requests}
        except BaseException:
            self._stop()  # unread answers would be mistaken for those of the next request
            raise

    def _receive(self, worker: int) -> Any:
        share, process = self._shares[worker], self._processes[worker]
        name = f"worker {worker} (environments {share.start} to {share.stop - 1})"
        try:
            answer = self._pipes[worker].recv()
        except (EOFError, OSError) as error:
            process.join(_GRACE_SECONDS)
            cause = describe_exit(process.exitcode or 0)
            raise RuntimeError(
                f"Environment {name} died with {cause}. To debug it, pass num_workers=0."
            ) from error
        if isinstance(answer, Exception):
            answer.add_note(f"Raised in environment {name}.")
            raise answer
        return answer

    def _gather(self, answers: Mapping[int, Any]) -> tuple[Any, dict[str, Any]]:
        """Observations and info of the whole batch. Workers that were not asked stand still."""
        self._latest_obs |= {worker: answer[0] for worker, answer in answers.items()}
        parts = [self._latest_obs[worker] for worker in range(len(self._shares))]
        infos = [(self._shares[worker], answer[-1]) for worker, answer in answers.items()]
        return _join(self.single_observation_space, parts), _merge(infos, self.num_envs)


def _split(space: gym.Space[Any], batch: Any, shares: list[slice]) -> list[Any]:
    """A batch of values of `space`, as one smaller batch per share."""
    if isinstance(space, gym.spaces.Dict):
        columns = [_split(part, batch[key], shares) for key, part in space.items()]
        return [dict(zip(space.keys(), row, strict=True)) for row in zip(*columns, strict=True)]
    if isinstance(space, gym.spaces.Tuple):
        columns = [_split(part, batch[index], shares) for index, part in enumerate(space)]
        return list(zip(*columns, strict=True))
    if len(batch) != shares[-1].stop:
        raise ValueError(f"Got {len(batch)} actions for {shares[-1].stop} environments.")
    return [batch[share] for share in shares]


def _join(space: gym.Space[Any], batches: list[Any]) -> Any:
    if isinstance(space, gym.spaces.Dict):
        return {key: _join(part, [b[key] for b in batches]) for key, part in space.items()}
    if isinstance(space, gym.spaces.Tuple):
        return tuple(_join(part, [b[index] for b in batches]) for index, part in enumerate(space))
    return sum(batches, ()) if isinstance(batches[0], tuple) else np.concatenate(batches)


def _merge(infos: Iterable[tuple[slice, dict[str, Any]]], num_envs: int) -> dict[str, Any]:
    """One info for the batch. A key that a worker lacks is zero, or None, in its rows."""
    parts_by_key: dict[str, list[tuple[slice, Any]]] = {}
    for share, info in infos:
        for key, value in info.items():
            parts_by_key.setdefault(key, []).append((share, value))
    merged = {}
    for key, parts in parts_by_key.items():
        first = parts[0][1]
        if isinstance(first, dict):
            merged[key] = _merge(parts, num_envs)
            continue
        blank = None if first.dtype == object else 0
        dtype = np.result_type(*(value for _, value in parts))
        merged[key] = np.full((num_envs, *first.shape[1:]), blank, dtype)
        for share, value in parts:
            merged[key][share] = value
    return merged


def _stop(owner: int, pipes: list[Any], processes: list[Any]) -> None:
    if os.getpid() != owner:  # a later fork holds a copy of the finaliser
        return
    for pipe in pipes:
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):  # it has already gone
            pipe.send(("close",))
    for pipe, process in zip(pipes, processes, strict=True):
        process.join(_GRACE_SECONDS)
        process.kill()
        process.join()
        pipe.close()


def _work(
    pipe: Any, parents_end: Any, parent: int, make_env: Any, num_envs: int, mode: AutoresetMode
) -> None:
    parents_end.close()  # or a send to a dead parent would block for ever
    # Terminals and schedulers signal every process, and the parent may want a last step to save.
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], signal.SIG_IGN)
    try:
        send = pipe.send
        if isinstance(make_env, bytes):  # spawned: answers, too, can hold the script's classes
            make_env, send = pickle.loads(make_env), partial(_send_by_value, pipe)
        envs = SyncVectorEnv([make_env] * num_envs, autoreset_mode=mode)
        with contextlib.closing(envs):
            while (request := _next_request(pipe, parent))[0] != "close":
                send(_answer(envs, *request))
    except Exception as error:  # noqa: BLE001 (the parent raises it)
        # Not every exception can be pickled, so only built-in types are kept.
        kind = next(
            (kind for kind in (ValueError, ImportError) if isinstance(error, kind)), RuntimeError
        )
        copy = kind(str(error) if kind is not RuntimeError else f"{type(error).__name__}: {error}")
        copy.add_note(traceback.format_exc())
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):  # the parent has gone
            pipe.send(copy)


def _send_by_value(pipe: Any, answer: Any) -> None:
    pipe.send_bytes(cloudpickle.dumps(answer))


def _next_request(pipe: Any, parent: int) -> tuple[Any, ...]:
    # Later forks inherit the parent's end of the pipe, and can keep it open after its death.
    while not pipe.poll(_ORPHAN_CHECK_SECONDS):
        if os.getppid() != parent:
            return ("close",)
    return pipe.recv()


def _answer(envs: SyncVectorEnv, command: str, *arguments: Any) -> Any:
    if command == "describe":
        spaces = envs.single_observation_space, envs.single_action_space
        return *spaces, dict(envs.metadata), envs.render_mode
    if command == "render":
        return envs.render()
    if command == "reset":
        return envs.reset(seed=arguments[0], options=arguments[1])
    return envs.step(*arguments)
