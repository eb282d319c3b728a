"""Keep a fault in one file from ending the whole run."""

from collections.abc import Iterator
from contextlib import contextmanager

from spellfix.errors import FileError, FormatError, SpellfixError, WorkerError

_PASSING = SpellfixError, KeyboardInterrupt, SystemExit, GeneratorExit
_CAUSES: dict[type[BaseException], str] = {
    MemoryError: "there is not enough memory",
    RecursionError: "it is nested too deeply",
}


@contextmanager
def blamed_on(path: str, *passing: type[Exception]) -> Iterator[None]:
    """Turn whatever goes wrong, except the `passing` errors, into a `FileError` for this path."""
    try:
        yield
    except (FormatError, WorkerError) as error:
        raise FileError(f"{path}: {error}") from error
    except BaseException as error:  # A panic in a Rust library is not an `Exception`.
        if isinstance(error, _PASSING + passing):
            raise
        known = (cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        cause = next(known, f"a bug in spellfix ({type(error).__name__}: {error!s:.200})")
        raise FileError(f"{path}: could not be checked: {cause}") from error
