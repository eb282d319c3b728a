"""The dialogs that keep text from being lost: saving, leaving, and recovering after a crash.

Each must run in a worker, since it waits for answers.
"""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from textual.app import App

from spellfix.editing.document import Document
from spellfix.editing.drafts import Draft, orphans
from spellfix.errors import ChangedError, SpellfixError, UnencodableError
from spellfix.tui.dialogs import Prompt, Question
from spellfix.tui.editor import Editor


@dataclass
class Saver:
    """The keeper of one document's file and draft, which asks the user when a write fails."""

    app: App[None]
    document: Document
    editor: Editor
    draft: Draft
    copied: str = ""  # the text, if it was copied instead of being saved
    _has_warned: bool = False

    async def save(self, path: str | None = None, *, force: bool = False, codec: str = "") -> bool:
        """Save, and ask what to do about any obstacle. Return whether the text is now on disk."""
        document, old_path = self.document, self.document.file.path
        if not (path or old_path):
            return await self.save_as(codec)
        try:
            document.save(path, force=force, codec=codec)
        except ChangedError:
            if path not in (None, old_path):
                answer = await self._ask("Replace?", f"{path} already exists.", "Overwrite")
            else:
                message = f"Something else has written {old_path} since you opened it."
                answer = await self._ask(
                    "Changed on disk", message, "Save as", "Overwrite", "Reload"
                )
        except UnencodableError as error:
            message = (
                f"This file's encoding, {document.file.codec}, cannot hold “{error.character}”."
            )
            answer = await self._ask("Cannot be encoded", message, "Use UTF-8", "Show me")
            if answer == "Show me":
                at = document.text.index(error.character)
                self.editor.select(at, at + 1)
        except SpellfixError as error:
            answer = await self._ask("Not saved", f"{error}. Your text is still here.", "Save as")
        else:
            self.draft.discard()
            self.draft = Draft(document.file.path)
            if document.file.path != old_path:
                document.configure()
            return True
        match answer:
            case "Overwrite":
                return await self.save(path, force=True, codec=codec)
            case "Use UTF-8":
                return await self.save(path, force=force, codec="utf-8")
            case "Save as":
                return await self.save_as(codec)
            case "Reload":
                document.reload()
                self.app.notify(
                    "Reloaded." + " Ctrl+Z brings your text back." * document.takes_typing
                )
        return False

    async def save_as(self, codec: str = "") -> bool:
        name = await self.app.push_screen_wait(Prompt("Save as", self.document.file.path))
        return bool(name) and await self.save(os.path.expanduser(name or ""), codec=codec)

    async def leave(self) -> bool:
        """Ask about any changes, and return whether the document may be closed."""
        document = self.document
        if document.is_modified:
            if document.path:
                message = f"{Path(document.path).name} has changes that are not saved."
                answer = await self._ask("Save?", message, "Save", "Discard")
            else:
                message = "Save this page as a file, or copy it to the clipboard."
                question = Question("Keep it?", message, "Save", "Copy", "Discard", "Go back")
                answer = await self.app.push_screen_wait(question)
            if answer == "Copy":
                self.copied = document.text
                self.app.copy_to_clipboard(document.text)
            elif not (answer == "Discard" or (answer == "Save" and await self.save())):
                return False
        self.draft.discard()
        return True

    async def recover(self) -> None:
        """Offer each draft that an earlier editor left, until one is restored."""
        document = self.document
        for orphan in orphans(document.file):
            if orphan.text == document.text:
                orphan.discard()
                continue
            when = time.strftime("%d %B, %H:%M", time.localtime(orphan.written)).lstrip("0")
            message = f"Your unsaved changes to {Path(document.name).name} ({when}) were kept."
            message += " The file has changed since." * orphan.is_outdated
            # Over an office file that has changed, an older text would be more than corrections.
            answers = ["Restore"] * (document.takes_typing or not orphan.is_outdated)
            question = Question("Recover?", message, *answers, "Discard", "Later")
            answer = await self.app.push_screen_wait(question)
            if answer == "Restore":
                document.replace_text(orphan.text)
                self.editor.select(0, 0)
                if self.keep_draft():
                    orphan.discard()
                return
            if answer == "Discard":
                orphan.discard()

    def keep_draft(self) -> bool:
        """Write the draft, and return whether that worked. Only the first failure is shown."""
        try:
            self.draft.keep(self.document.file, self.document.text)
        except OSError as error:
            if not self._has_warned:
                message = f"Unsaved text cannot be backed up: {error.strerror}"
                self.app.notify(message, severity="warning", markup=False)
            self._has_warned = True
            return False
        return True

    async def _ask(self, title: str, message: str, *answers: str) -> str | None:
        return await self.app.push_screen_wait(Question(title, message, *answers, "Cancel"))
