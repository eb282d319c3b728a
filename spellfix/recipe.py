"""What a checker is made from. It names the model files, so it is small enough to send around."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from spellfix.field import Field
from spellfix.files.stamps import Stamp, stamp
from spellfix.judge import Judge
from spellfix.lm import LanguageModel, Mixture, NgramModel, load
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.model import Deep, Investigator, Model, language_model
from spellfix.store import SHIPPED
from spellfix.text.tokens import is_word, tokenize
from spellfix.text.typography import plain
from spellfix.types import Dialect


@dataclass(frozen=True)
class Recipe:
    """The arguments of `Checker`."""

    words: tuple[str, ...]
    dialect: Dialect | None
    lm: LanguageModel | Path | None
    field: Field | Path | None
    masked_model: str | None
    download: bool
    folder: Path | None  # None for the shipped data, wherever a machine has that

    @property
    def paths(self) -> list[Path]:
        return [part for part in (self.lm, self.field, self.folder) if isinstance(part, Path)]

    @property
    def is_on_disk(self) -> bool:
        """Whether every model is a file, and not an object."""
        return all(isinstance(model, Path | None) for model in (self.lm, self.field))

    def judge(self) -> Judge:
        """Checkers that are alike share one, so a worker loads the models just once."""
        try:
            hash(self)
        except TypeError:
            return self.new_judge()
        return _shared(self, stamp(*self.paths))

    def new_judge(self) -> Judge:
        forms = tokenize(plain(" ".join(self.words), bool).text).forms
        own, folder = [form for form in forms if is_word(form)], self.folder or SHIPPED
        lm = load(self.lm) if isinstance(self.lm, Path) else self.lm or language_model(folder)
        is_slow = not isinstance(lm, NgramModel)
        general, informed = Model(Investigator(folder, own, lm, is_slow=is_slow)), None
        field = Field.load(self.field) if isinstance(self.field, Path) else self.field
        if field:
            listed = {word.lower() for word in own}
            own += [term for term in field.terms if term.lower() not in listed]
            mixture = Mixture(lm, field.lm, field.weight)
            informed = Model(Investigator(folder, own, mixture, is_slow=is_slow))
        masked = self.masked_model
        return Judge(
            model=informed or general,
            general=general if informed else None,
            names=field.names if field else frozenset(),
            deep=Deep(folder, masked, download=self.download) if masked else None,
            dialect=self.dialect,
            is_calibrated=self.lm is None and masked in (None, DEFAULT_MASKED_MODEL),
            can_batch=not (masked or is_slow),
        )


@lru_cache(4)
def _shared(recipe: Recipe, files: Stamp) -> Judge:
    return recipe.new_judge()
