"""Neural language models. Every module here needs PyTorch, except this one."""

from dataclasses import dataclass

ARCHITECTURES = "nnlm", "rnn", "lstm", "cnn", "birnn"  # Each is a module with a class `Network`.
VOCABULARY = 20_000  # words, by default


@dataclass(frozen=True)
class Shape:
    """The architecture and sizes of a network."""

    architecture: str
    embedding: int = 96  # features of a word
    hidden: int = 192
    order: int = 5  # nnlm: the history is one word shorter than this
    direct: bool = False  # nnlm: whether the features reach the output directly, too

    def __post_init__(self) -> None:
        if self.architecture not in ARCHITECTURES:
            raise ValueError(f"the architecture must be one of {', '.join(ARCHITECTURES)}")
        if not (0 < self.embedding <= 4096 and 0 < self.hidden <= 4096 and 1 < self.order <= 32):
            raise ValueError("a layer must have 1 to 4096 units, and the order must be 2 to 32")


@dataclass(frozen=True)
class Schedule:
    """The options for training, which ends at whichever limit comes first."""

    epochs: int = 30
    seconds: float | None = None  # With this, the learning rate decays to zero at the deadline.
    patience: int = 3  # validations in a row with no gain
    seed: int = 0
    learning_rate: float = 0.006
    weight_decay: float = 0.05
    dropout: float = 0.1

    def __post_init__(self) -> None:
        if not (self.learning_rate > 0 and self.weight_decay >= 0 and 0 <= self.dropout < 1):
            raise ValueError("the learning rate, weight decay or dropout is out of range")
        if self.seconds is not None and not self.seconds > 0:
            raise ValueError("the time budget must be above 0")
