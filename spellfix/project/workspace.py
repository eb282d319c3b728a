"""What applies to each file: its settings, word lists, format and policy."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import platformdirs

from spellfix import formats
from spellfix.errors import SettingsError, SpellfixError
from spellfix.files.reading import STANDARD_INPUT
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.project.baseline import BASELINE, Accepted, Baseline
from spellfix.project.boundary import ancestry, confined, is_repository
from spellfix.project.policy import Policy
from spellfix.project.settings import Settings, settings_in
from spellfix.project.walk import Skip, is_a_tools_own, is_vendored
from spellfix.project.wordlists import PROJECT_LIST, personal_list, read_words
from spellfix.types import Kind

if TYPE_CHECKING:
    from spellfix.checker import Checker
    from spellfix.lm import LanguageModel

_ALSO_OPTIONS = "dialect", "profile", "min_confidence", "disable", "strings", "names"


class Options(NamedTuple):
    """What the user asked for on the command line. It overrides, or adds to, the settings."""

    format: str | None = None
    dialect: str | None = None
    min_confidence: float | None = None
    word_lists: Sequence[Path] = ()
    exclude: Sequence[str] = ()
    force_exclude: bool = False
    lm: "LanguageModel | None" = None
    deep: bool | None = None
    deep_model: str | None = None
    profile: str | None = None
    disable: Sequence[str] = ()
    strings: bool | None = None
    names: bool | None = None
    uses_baseline: bool = True
    uses_field: bool = True
    uses_personal_list: bool = True


class Workspace:
    """Reads each settings file, word list and baseline once. Make another to see them changed."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._personal = [*filter(os.path.isfile, [personal_list()] * options.uses_personal_list)]
        self._has_fields = options.uses_field and os.path.isdir(_folder_of_fields())
        self._folder_of = lru_cache(1)(folder_of)  # Each file is asked about several times.
        self._ancestry = cache(lambda folder: [*ancestry(folder)])
        self._settings_in = cache(settings_in)
        self._file_in = cache(_file_in)
        self._words_in = cache(read_words)
        self._accepted_in = cache(_accepted_or_error)
        self._field_path = cache(field_path)
        self._in_force = cache(self._settings_in_force)
        self._checker = lru_cache(8)(partial(_new_checker, lm=options.lm))
        self.settings = cache(self._settings)
        self.baseline = cache(self._baseline)
        self.checker = lru_cache(8)(self._checker_for)

    def policy(self, path: Path) -> Policy:
        """Return how a file is to be checked. It need not exist."""
        folder = self._folder_of(path)
        overrides = self._overrides_for(folder, path)
        settings, baseline = self._in_force(folder, overrides), self.baseline(folder)
        is_used = self.options.uses_baseline and str(path) != STANDARD_INPUT
        accepted = self._accepted_in(baseline.path) if is_used else None
        if isinstance(accepted, SpellfixError):
            raise SettingsError(str(accepted))
        checker = self.checker(folder, overrides)
        disabled = list(Kind) if path.name == BASELINE else settings.disable  # It quotes errors.
        return Policy(path, checker, disabled, settings.ignore_patterns, baseline, accepted)

    def format(self, path: Path, text: str) -> str | None:
        """Return the format of a file that starts with this text, or None if it is not known."""
        settings = self.settings(self._folder_of(path))
        named = (f for p, f in settings.formats.items() if _matches([p], settings.folder, path))
        return self.options.format or next(named, None) or formats.format_of(path.name, text)

    def excludes(self, path: Path, root: Path) -> bool:
        """Say whether the settings or the options exclude a path.

        The options' patterns start from the current folder, or for a path outside it, from `root`.
        """
        settings = self.settings(folder_of(path))
        if not (self.options.exclude or settings.exclude):
            return False
        base = Path.cwd() if absolute(path).is_relative_to(Path.cwd()) else absolute(root)
        by_options = _matches(self.options.exclude, base, path)
        return by_options or _matches(settings.exclude, settings.folder, path)

    def reason_to_skip(self, path: Path, is_folder: bool, root: Path) -> Skip | None:
        """Return why a walk from `root` passes over a file or folder, if it does."""
        if self.excludes(path, root):
            return Skip.EXCLUDED
        if is_a_tools_own(path, is_folder):
            return Skip.TOOL
        if is_folder and is_vendored(path):
            folder = folder_of(path)
            settings = self._in_force(folder, self._overrides_for(folder, path))
            return None if settings.vendored else Skip.VENDORED
        return None

    def project(self, folder: Path) -> Path:
        """Return the folder of the settings, else the top of the repository, else this one."""
        top = self._ancestry(folder)[-1]
        return self.settings(folder).folder or (top if is_repository(top) else folder)

    def project_list(self, folder: Path) -> Path:
        """Return the nearest word list or, if there is none, where one belongs."""
        return self._confined(self._nearest(PROJECT_LIST, folder))

    def _nearest(self, name: str, folder: Path) -> Path:
        return next(self._files_named(name, folder), None) or self.project(folder) / name

    def _files_named(self, name: str, folder: Path) -> Iterator[Path]:
        """Yield the files of this name in a folder and above it, nearest first."""
        return filter(None, (self._file_in(each, name) for each in self._ancestry(folder)))

    def _confined(self, project_list: Path) -> Path:
        """Return a project's list, unless it is a link that leads out of the project."""
        return confined(project_list, self.project(project_list.parent), "--word-list")

    def _settings(self, folder: Path) -> Settings:
        return next(filter(None, map(self._settings_in, self._ancestry(folder))), Settings())

    def _overrides_for(self, folder: Path, path: Path) -> tuple[int, ...]:
        """Return the numbers of the overrides that match a path in this folder."""
        settings = self.settings(folder)
        numbered = enumerate(settings.overrides)
        return tuple(n for n, each in numbered if _matches(each.files, settings.folder, path))

    def _settings_in_force(self, folder: Path, overrides: tuple[int, ...]) -> Settings:
        """Return a folder's settings, as these overrides and then the options change them."""
        settings = self.settings(folder)
        for number in overrides:
            settings = settings.updated(settings.overrides[number].values)
        asked = {name: getattr(self.options, name) for name in _ALSO_OPTIONS}
        return settings.updated({name: value for name, value in asked.items() if value is not None})

    def _baseline(self, folder: Path) -> Baseline:
        """Return the nearest baseline or, if there is none, where one belongs."""
        path = self._nearest(BASELINE, folder)
        return Baseline(confined(path, self.project(path.parent)) if os.path.islink(path) else path)

    def _checker_for(self, folder: Path, overrides: tuple[int, ...] = ()) -> "Checker":
        settings, options = self._in_force(folder, overrides), self.options
        lists = [*self._personal, *map(self._confined, self._files_named(PROJECT_LIST, folder))]
        lists += (settings.path(name, "--word-list") for name in settings.word_lists)
        words = [word for path in (*lists, *options.word_lists) for word in self._words_in(path)]
        words += (*settings.words, *settings.spellings.values())
        deep, is_asked_for = _choice_of_deep(settings, options)
        return self._checker(
            deep=deep,
            download=is_asked_for,
            field=self._field_for(folder) if self._has_fields else None,
            # An entry such as TCP/IP would be taken for a path, and so for no word at all.
            words=tuple(word.replace("/", " ") for word in words),
            spellings=tuple(settings.spellings.items()),
            dialect=settings.dialect,
            profile=settings.profile,
            min_confidence=settings.min_confidence,
            strings=settings.strings,
            names=settings.names,
        )

    def _field_for(self, folder: Path) -> Path | None:
        """Return what was learned for a folder, or else for the current one, or else for all."""
        projects: list[Path | None] = [*self._ancestry(folder)]
        with suppress(FileNotFoundError):  # An editor may outlive the folder that it started in.
            projects += self._ancestry(Path.cwd())
        return next(filter(os.path.isfile, map(self._field_path, [*projects, None])), None)


def field_path(project: Path | None) -> Path:
    """Return where a project's field is kept. That is with its user, so it is never committed."""
    from hashlib import blake2b  # It is slow to import, and most users have no field.

    name = "personal"
    if project:
        name = blake2b(os.fsencode(os.path.realpath(project)), digest_size=12).hexdigest()
    return _folder_of_fields() / f"{name}.bin"


def absolute(path: Path) -> Path:
    """Remove any "..", but follow no link, since a file belongs to the folder that names it."""
    return Path(os.path.abspath(path))


def folder_of(path: Path) -> Path:
    return _path(os.path.dirname(os.path.abspath(path)))  # noqa: PTH120


_path = lru_cache(256)(Path)  # In a large tree, making paths would cost more than reading files.


def _new_checker(**arguments: Any) -> "Checker":
    from spellfix.checker import Checker  # `words` and `init` need neither it nor numpy.

    return Checker(**arguments)


def _folder_of_fields() -> Path:
    return platformdirs.user_data_path("spellfix", appauthor=False) / "fields"


def _file_in(folder: Path, name: str) -> Path | None:
    return path if os.path.isfile(path := folder / name) else None


def _accepted_or_error(path: Path) -> Accepted | SpellfixError:
    """Read a baseline. An error is returned, and so cached, since every file would meet it."""
    try:
        return Accepted(Baseline(path))
    except SpellfixError as error:
        return error


def _choice_of_deep(settings: Settings, options: Options) -> tuple[str | bool, bool]:
    """Return the masked model, and whether it may be downloaded. Only an option allows that."""
    if options.deep is False or not (options.deep or options.deep_model or settings.deep):
        return False, False
    if options.deep_model:
        return options.deep_model, True
    if settings.deep_model == DEFAULT_MASKED_MODEL:
        return True, bool(options.deep)
    beside = settings.path(settings.deep_model, "--deep-model")
    # A folder in the current one must not be mistaken for the hub's model of that name.
    if os.path.isdir(beside) or os.path.isdir(settings.deep_model):
        for file in beside.glob("*"):
            settings.path(str(file), "--deep-model")
        return str(beside), False
    return settings.deep_model, False


def _matches(patterns: Sequence[str], base: Path | None, path: Path) -> bool:
    if not patterns or not base:
        return False
    from spellfix.project.patterns import matcher  # Most runs have no pattern.

    name = absolute(path).relative_to(base).as_posix()
    try:
        return matcher(*patterns)(name + "/" * os.path.isdir(path))
    except ValueError as error:
        raise SettingsError(f"{base}: in the settings or --exclude: {error}") from error
