"""Workers in other processes, as --n-process and --scheduler ask for them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..errors import JointEventsError
from ..pipeline.loading import PRETRAINED
from .dask_workers import Cluster
from .executors import Executor
from .extracting import Job
from .processes import Processes


def wants_workers(n_process: int, scheduler: str | None) -> bool:
    if scheduler and n_process > 1:
        raise JointEventsError("Give either --n-process or --scheduler.")
    return bool(scheduler) or n_process > 1


def start_workers(
    job: Job, n_process: int, scheduler: str | None, note: Callable[[str], None]
) -> Executor:
    if not scheduler:
        return Processes(job, n_process)
    # A cluster's workers are in folders of their own.
    is_path = Path(job.model).is_dir() and not (PRETRAINED / job.model).is_dir()
    model = str(Path(job.model).resolve()) if is_path else job.model
    return Cluster(replace(job, model=model, code=job.code and job.code.resolve()), scheduler, note)
