"""Which lines have changed since a git revision.

Git is asked only for stored objects. `git diff` would read the working tree, and with that run
whatever filters and drivers the repository's own configuration names.
"""

import os
import subprocess
from collections import Counter
from pathlib import Path

from rapidfuzz.distance import Postfix

from spellfix.errors import FileError, SettingsError
from spellfix.files.reading import TextFile
from spellfix.text.positions import LINE_END

_GIT = "git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never"
_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}


class Revision:
    def __init__(self, repository: Path, name: str) -> None:
        self._repository = repository
        tree = self._git("rev-parse", "--verify", "--end-of-options", name + "^{tree}")
        if tree.returncode:
            cause = tree.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: ")
            raise SettingsError(f"--since {name}: no such revision in {repository} ({cause})")
        self._tree = tree.stdout.decode().strip()
        options = "--cached", "-M", "--diff-filter=R", "--name-status", "-z", "--ignore-submodules"
        fields = os.fsdecode(self._git("diff-index", *options, self._tree).stdout).split("\0")
        self._old_names = dict(zip(fields[2::3], fields[1::3], strict=True))

    def changed_lines(self, path: Path, text: str) -> set[int]:
        """Their numbers, from 1. A line that only moved, or got a new line end, has not changed."""
        name = path.resolve().relative_to(self._repository).as_posix()
        blob = self._git("cat-file", "blob", f"{self._tree}:{self._old_names.get(name, name)}")
        try:
            old = LINE_END.split(TextFile.decode(name, blob.stdout).text)
        except FileError:
            old = []
        new = LINE_END.split(text)
        same_end = Postfix.similarity(old, new)
        unmatched, changed = Counter(old[: len(old) - same_end]), set()
        for number, line in enumerate(new[: len(new) - same_end], 1):
            unmatched[line] -= 1
            if unmatched[line] < 0:
                changed.add(number)
        return changed

    def _git(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [*_GIT, "-C", str(self._repository), *arguments]
        try:
            return subprocess.run(command, capture_output=True, env=os.environ | _ENVIRONMENT)
        except OSError as error:
            raise SettingsError(f"--since needs git: {error.strerror}") from error
