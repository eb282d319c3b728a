"""codespell's options, from an INI or a TOML file."""

import configparser
import re
from collections.abc import Iterable

from spellfix.project.moving.globs import from_fnmatch
from spellfix.project.moving.migration import Config
from spellfix.project.moving.syntax import parsed, string, table

PLACES = "pyproject.toml", "setup.cfg", ".codespellrc"

# These only shape codespell's output, or ask for what spellfix does anyway.
_NEEDLESS = (
    "after-context before-context check-filenames check-hidden context count disable-colors "
    "enable-colors hard-encoding-detection interactive quiet-level stdin-single-line summary "
    "uri-ignore-words-list uri-regex write-changes"
).split()
_NEGATED_SET = re.compile(r"(?<!\\)\[\^(?![]-])")


def carry(config: Config) -> None:
    """Carry over a file's section for codespell, if it has one."""
    if "codespell" not in (text := config.text()):
        return
    if config.path.suffix == ".toml":
        options = table(parsed(text, ".toml"), "tool", "codespell")
        given = {
            k: v if isinstance(v, str | list) else "" for k, v in options.items() if v is not False
        }
        carry_options(config, ((key, string(value)) for key, value in given.items()))
        return
    ini = configparser.ConfigParser(interpolation=None)
    try:
        ini.read_file(text.splitlines(), config.path.name)
    except configparser.Error as error:
        raise ValueError(error) from error
    carry_options(config, ini.items("codespell") if "codespell" in ini else ())


def carry_options(config: Config, options: Iterable[tuple[str, str]]) -> None:
    """Carry options by their long names. Their paths start from the config's folder."""
    for key, value in options:
        items = _items(value)
        paths = [config.folder / item for item in items if item != "-"]
        match key:
            case "skip":
                config.exclude(map(from_fnmatch, items))
            case "ignore-words-list":
                config.accept(items)
            case "ignore-words":
                for path in paths:
                    config.use_list(path)
            case "ignore-regex":  # codespell tries it on one line at a time.
                config.ignore(_NEGATED_SET.sub(r"[^\\n", value))
            case "ignore-multiline-regex":
                config.ignore(f"(?s){value}")
            case "ignore-sic":
                config.ignore(r"""(?i)\b[\w'’-]++["'”’]?\s*\[sic\]""")
            case "exclude-file":
                for path in paths:
                    for line in config.lines(path):
                        config.ignore(rf"^{re.escape(line.rstrip())}[ \t]*$")
                    config.exclude_file(path)
            case "dictionary":
                for path in paths:
                    for wrong, _, rights in (line.partition("->") for line in config.lines(path)):
                        config.prefer(wrong.strip().lower(), [r.strip() for r in rights.split(",")])
                    config.exclude_file(path)
            case "builtin":
                config.use_locale("en-US" if "en-GB_to_en-US" in items else "en")
                if others := [name for name in items if name in ("informal", "usage")]:
                    config.leave(f"builtin {', '.join(others)}", "spellfix does not judge style")
            case _ if key not in _NEEDLESS:
                config.leave(key)


def _items(value: str) -> list[str]:
    """Split a list. codespell would keep quotes and a comment, which its user did not mean."""
    value = re.sub(r"(?<=\s)[#;] .*", "", value).strip()
    if value[:1] in ("'", '"') and value.count(value[0]) % 2 == 0:
        value = value.replace(value[0], "")
    return [item.strip() for item in re.split("[,\n]", value) if item.strip()]
