"""The folder that receives the site. A build removes only what an earlier build wrote there."""

import shutil
from contextlib import suppress
from pathlib import Path

from metrics_core.problems import Message, Refusal

# Marks a folder as an earlier build, and lists its files.
_MARKER = ".metric-cards"


def check_output(out: Path, content: Path | None) -> None:
    """Refuses a folder that holds the content, or files that no build wrote."""
    if content is not None and content.resolve().is_relative_to(out.resolve()):
        raise Refusal(Message("content.inside_output", content=str(content), folder=str(out)))
    if out.exists() and any(out.iterdir()) and not (out / _MARKER).is_file():
        raise Refusal(Message("problem.foreign_folder", folder=str(out)))


def replace_output(out: Path, built: Path) -> None:
    """Replaces the earlier build. The user's own files, such as `.git` or `CNAME`, stay."""
    names = sorted(p.relative_to(built).as_posix() for p in built.rglob("*") if p.is_file())
    if (out / _MARKER).is_file():
        _remove(out.resolve(), (out / _MARKER).read_text("utf-8", "replace").splitlines())
    out.mkdir(parents=True, exist_ok=True)
    # First, so that a build that is cut short still knows its own files.
    (out / _MARKER).write_text("\n".join(names), encoding="utf-8")
    shutil.copytree(built, out, dirs_exist_ok=True)


def _remove(out: Path, names: list[str]) -> None:
    for name in names:
        file = out / name
        # One that resolves to elsewhere lies behind a link, which no build makes.
        if file.is_file() and file.resolve() == file and file.is_relative_to(out):
            file.unlink()
            with suppress(OSError):  # The folder holds something else.
                for folder in file.relative_to(out).parents[:-1]:
                    (out / folder).rmdir()
