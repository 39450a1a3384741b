"""Runs tasks in killable processes, on this machine or on a Dask cluster."""

from milpkit.workers.child import Failure
from milpkit.workers.pool import Workers

__all__ = ["Failure", "Workers"]
