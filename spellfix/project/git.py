"""Ask git about a repository, without letting the repository run anything.

A repository's own configuration can name programs: filters, diff drivers, a file system monitor,
and the transport by which a partial clone fetches what it lacks. So callers use only the commands
that read the index and stored objects, and the monitor and every transport are switched off here.
"""

import os
import subprocess
from functools import cache
from pathlib import Path

from spellfix.errors import GitError

_OPTIONS = "--literal-pathspecs", "-c", "core.fsmonitor=", "-c", "protocol.allow=never"
_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}
# Git sets these for a hook. They would turn every question to the hook's own repository.
_INHERITED = "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"


def git(folder: Path, *arguments: str) -> bytes:
    """Run git in a folder and return its output. Raises `GitError` if it fails."""
    inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    command = [_program(), *_OPTIONS, "-C", str(folder), *arguments]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env=inherited | _ENVIRONMENT
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    if done.returncode:
        cause = done.stderr.decode(errors="replace").partition("\n")[0]
        raise GitError(cause.removeprefix("fatal: "))
    return done.stdout


def git_fields(folder: Path, command: str, *arguments: str) -> list[str]:
    """Run a git command that takes `-z`, and return the fields of its output."""
    return os.fsdecode(git(folder, command, "-z", *arguments)).split("\0")[:-1]


@cache
def _program() -> str:
    """Find git. Windows, or a relative entry in PATH, would look in the current folder too."""
    name = "git.exe" if os.name == "nt" else "git"
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if (path := Path(folder, name)).is_file() and os.access(path, os.X_OK):
            return str(path)
    raise GitError("git is not installed")
