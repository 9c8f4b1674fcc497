"""What the editor's jobs share. They run in a Python of their own, and may take minutes."""

import msgspec

from levelmill import LevelmillError, __version__


class Job(msgspec.Struct):
    project: str
    godot: str
    version: str  # the add-on's


def require_version(job: Job) -> None:
    if job.version != __version__:
        raise LevelmillError(
            f"The add-on is {job.version}, and Python has levelmill {__version__}. "
            "Run 'levelmill install'."
        )


def say_stage(stage: str) -> None:
    print(f"\nlevelmill stage {stage}", flush=True)


def describe_fault(error: Exception) -> str:
    return (
        error.message if isinstance(error, LevelmillError) else f"{type(error).__name__}: {error}"
    )
