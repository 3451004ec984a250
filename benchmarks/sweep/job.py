"""Jobs that the first release handed to submitit name their classes by this module."""

from ...experiments.sweep.job import Job, Requeueable

__all__ = ["Job", "Requeueable"]
