"""Count what a run checked and what it did not, so that no file is passed over in silence."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from spellfix.cli.terminal import complain
from spellfix.errors import SpellfixError
from spellfix.office import OfficeFile
from spellfix.project.jobs import Job
from spellfix.project.walk import Skip
from spellfix.report.text import counted

_MOST_ENDINGS = 5  # of unknown formats that the summary names
_ALL_LEFT_OUT = "all its text is marked as another language, as code, or as not to be checked"


class Tally:
    """What became of each file. A failure is reported at once, and so is a skip if `verbose`."""

    def __init__(self, verbose: bool, make_room: Callable[[], object] = lambda: None) -> None:
        """`make_room` is called before each message, to wipe a progress bar."""
        self._verbose, self._make_room = verbose, make_room
        self.checked = self.failed = 0
        self._files, self._folders = Counter[Skip](), Counter[Skip]()
        self._endings = Counter[str]()
        self._problems = set[str]()

    def count(self, job: Job, is_english: bool) -> None:
        if isinstance(job.file, OfficeFile) and job.file.layout.is_all_left_out:
            self._say(f"{job.file.path}: unchecked, since {_ALL_LEFT_OUT}")
        elif is_english:
            self.checked += 1
        elif job.insisted:
            self._say(f"{job.file.path}: not English, so unchecked, apart from any English in it")
        else:
            self.skip(Path(job.file.path), Skip.NOT_ENGLISH)

    def skip(self, path: Path, why: Skip) -> None:
        is_folder = why != Skip.LINK and os.path.isdir(path)
        (self._folders if is_folder else self._files)[why] += 1
        if why == Skip.UNKNOWN and path.suffix:
            self._endings[path.suffix.lower()] += 1
        if self._verbose:
            self._say(f"{path}: skipped: {why}")

    def fail(self, error: SpellfixError) -> None:
        """A wrong setting fails every file that it governs, but is reported once."""
        self.failed += 1
        if str(error) not in self._problems:
            self._problems.add(str(error))
            self._say(error)

    def sum_up(self, paths: Iterable[str]) -> None:
        """Print the summary, if a folder was walked or anything was skipped."""
        sys.stdout.flush()  # The summary comes last, even where both outputs go to one pipe.
        is_walk = any(map(os.path.isdir, paths))
        if self._files or self._folders or (is_walk and (self.checked or not self.failed)):
            complain(self._summary())

    def _say(self, message: object) -> None:
        self._make_room()
        complain(message)

    def _summary(self) -> str:
        parts = [f"checked {counted(self.checked, 'file')}", f"skipped {self._files.total():,}"]
        parts[1] += self._reasons(self._files)
        if self._folders:
            folders = counted(self._folders.total(), "folder")
            parts[1] += f" and {folders}{self._reasons(self._folders)}"
        if self.failed:
            parts.append(f"{self.failed:,} failed")
        return ", ".join(parts)

    def _reasons(self, counts: Counter[Skip]) -> str:
        endings = [ending for ending, _ in self._endings.most_common(_MOST_ENDINGS)]
        endings += ["..."] * (len(self._endings) > _MOST_ENDINGS)
        details = {Skip.UNKNOWN: ": " + " ".join(endings)} if endings else {}
        ranked = sorted(((why, counts[why]) for why in Skip if counts[why]), key=lambda p: -p[1])
        reasons = (f"{n:,} {why}{details.get(why, '')}" for why, n in ranked)
        return f" ({'; '.join(reasons)})" if counts else ""
