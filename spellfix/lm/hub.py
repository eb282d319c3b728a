"""Find a pretrained model on this machine or, only if the user asked, fetch it."""

import os
import sys
from pathlib import Path

from spellfix.errors import ModelError
from spellfix.lm.extra import require_neural

DEFAULT_MASKED_MODEL = "FacebookAI/roberta-base"
# Only weights, settings and word pieces are downloaded: never code, and never a pickle.
_FILES = [
    "model*.safetensors",
    "model*.json",
    "config.json",
    "*token*.json",
    "vocab.*",
    "merges.txt",
    "s*piece*.model",
]
# A model needs one file of each kind. Given no tokenizer, Transformers makes up an empty one.
_PARTS = {
    "config.json": ["config.json"],
    "weights in safetensors": ["*.safetensors"],
    "tokenizer": ["tokenizer.json", "vocab.*", "s*piece*.model"],
}


def locate(name: str, *, download: bool) -> Path:
    """Return a model's folder. Once all of it is on this machine, the network is not used."""
    require_neural()
    if name != DEFAULT_MASKED_MODEL and os.path.isdir(name):
        return _checked(Path(name))
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    try:
        folder = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
        if not _missing_parts(folder):
            return folder
    except ValueError as error:
        raise ModelError(f"{name}: neither a folder nor a model's name on the hub") from error
    except OSError:
        pass
    if not download:
        options = "--deep" if name == DEFAULT_MASKED_MODEL else f"--deep-model {name}"
        raise ModelError(
            f"{name} is missing or incomplete here; run once with {options} to download it"
        )
    try:
        with disable_progress_bars():
            files = snapshot_download(name, allow_patterns=_FILES, dry_run=True)
        if not any(file.filename.endswith(".safetensors") for file in files):
            raise ModelError(f"{name} has no weights in safetensors, and no other kind is loaded")
        size = sum(file.file_size or 0 for file in files if file.will_download)
        print(
            f"spellfix: downloading {name} ({size / 1e6:,.0f} MB), just this once", file=sys.stderr
        )
        return _checked(Path(snapshot_download(name, allow_patterns=_FILES)))
    except ModelError:
        raise
    except Exception as error:  # The hub's client raises the errors of several libraries.
        cause = str(error).strip().partition("\n")[0][:100]
        raise ModelError(f"{name} could not be downloaded; are you offline? ({cause})") from error


def _checked(folder: Path) -> Path:
    if missing := _missing_parts(folder):
        raise ModelError(f"{folder}: cannot be loaded as a masked model: it has no {missing[0]}")
    return folder


def _missing_parts(folder: Path) -> list[str]:
    def has(pattern: str) -> bool:
        return any(path.is_file() for path in folder.glob(pattern))

    return [part for part, patterns in _PARTS.items() if not any(map(has, patterns))]
