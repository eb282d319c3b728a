import asyncio
from contextlib import asynccontextmanager

import pytest

from spellfix.project.workspace import Options
from spellfix.tui.app import SpellfixApp


class User:
    """Presses keys, and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return self.app.page.document.text

    @property
    def screen(self):
        rows = self.app.screen._compositor.render_strips()
        return "\n".join(row.text for row in rows)

    @property
    def keys(self):
        return self.screen.splitlines()[-1]

    async def click(self, text):
        """Click the last place on the screen that shows this text."""
        y, row = [pair for pair in enumerate(self.screen.splitlines()) if text in pair[1]][-1]
        await self.pilot.click(offset=(row.rindex(text), y))
        await self.pilot.pause()

    def styled(self, attribute):
        """The underlined words in the editor that have this attribute too."""
        editor = self.app.page.editor
        segments = (s for y in range(editor.size.height) for s in editor.render_line(y) if s.style)
        return "".join(
            s.text for s in segments if s.style.underline and getattr(s.style, attribute)
        )

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await asyncio.wait([asyncio.create_task(self.app.keys_handled())], timeout=2)
        await self.pilot.pause()

    async def see(self, wanted):
        """Wait until the screen shows a text, or until a function holds."""
        for _ in range(1000):
            if wanted() if callable(wanted) else wanted in self.screen:
                return
            await asyncio.sleep(0.02)
        pytest.fail(f"{wanted!r} is not on the screen:\n{self.screen}")


@pytest.fixture
def editing(tmp_path, write, monkeypatch):
    monkeypatch.chdir(tmp_path)

    @asynccontextmanager
    async def editing(files, size=(80, 24)):
        write({name: content for name, content in files.items() if content is not None})
        app = SpellfixApp(list(files), Options(), reviews_each=len(files) > 1)
        async with app.run_test(size=size, notifications=True) as pilot:
            user = User(pilot)
            await user.see(lambda: app.page.document.is_checked)
            await pilot.pause()
            yield user

    return editing
