"""A checker's options. They only name the model files, so they are cheap to send to a worker."""

from dataclasses import dataclass
from pathlib import Path

from spellfix.field import Field
from spellfix.lm import LanguageModel
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.profiles import Profile
from spellfix.types import Dialect


@dataclass(frozen=True)
class Options:
    """The arguments of `Checker`, which documents them."""

    words: tuple[str, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()
    dialect: Dialect | None = None
    profile: Profile = Profile.PROSE
    strings: bool = True
    names: bool = True
    lm: LanguageModel | Path | None = None
    field: Field | Path | None = None
    masked_model: str | None = None
    download: bool = False
    folder: Path | None = None  # None stands for the shipped data, wherever a machine has that.

    @property
    def paths(self) -> list[Path]:
        return [part for part in (self.lm, self.field, self.folder) if isinstance(part, Path)]

    @property
    def is_on_disk(self) -> bool:
        """Whether every model is a file, and not an object."""
        return all(isinstance(model, Path | None) for model in (self.lm, self.field))

    @property
    def is_calibrated(self) -> bool:
        """Whether automatic fixes were tuned on these models, and on this kind of text."""
        has_usual_models = self.lm is None and self.masked_model in (None, DEFAULT_MASKED_MODEL)
        return has_usual_models and self.profile is Profile.PROSE
