"""The optional packages that neural models need."""

from importlib.util import find_spec

from spellfix.errors import ModelError


def require_neural() -> None:
    if not all(map(find_spec, ("torch", "transformers", "safetensors"))):
        raise ModelError(
            'this needs the neural extra: in the source folder, pip install ".[neural]"'
        )
