"""`wanderlust train -m` and `wanderlust train sweep=NAME`."""

from ...core.options import unknown
from ..config.overrides import expand_sweeps, hydra_context
from .batches import Batches
from .plan import Plan
from .tuning import tune


def sweep(lines: list[str], command: str) -> None:
    """Bring every run that the overrides stand for to its end. `command` is noted in the folder."""
    plan = Plan(lines)
    batches, context = Batches(plan, command), hydra_context(plan.config)
    context.callbacks.on_multirun_start(config=plan.config, config_name="train")
    match plan.config.hydra.sweeper._target_.rpartition(".")[2]:
        case "BasicSweeper":
            batches.run([plan.request(values) for values in expand_sweeps(plan.swept)])
        case "OptunaSweeper":
            tune(plan, batches, context)
        case other:
            raise unknown("sweeper", other, ["basic", "optuna"])
    context.callbacks.on_multirun_end(config=plan.config, config_name="train")
    batches.conclude()
