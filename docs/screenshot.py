"""Draw `editor.svg` from the running editor: python docs/screenshot.py"""

import asyncio
import os
import re
import tempfile
from contextlib import chdir
from pathlib import Path

from spellfix.project.workspace import Options
from spellfix.tui.app import SpellfixApp

ESSAY = """\
# Notes from the allotment

The beans came up a week earlier then last year, and the children left there \
boots by the shed to look at them. I beleive the warm April deserves the credit.

Our neighbour lent us a peice of netting, since the pigeons had found the \
cabbages. The watering times are in `plot/schedule.yml`, if you loose the paper copy.
"""


async def draw() -> str:
    Path("allotment.md").write_text(ESSAY, "utf-8")
    app = SpellfixApp(["allotment.md"], Options())
    async with app.run_test(size=(120, 22)) as pilot:
        while not app.page.document.is_checked:
            await pilot.pause(0.05)
        await pilot.press("ctrl+r", "down")
        await pilot.pause()
        picture = app.export_screenshot(title="spellfix edit allotment.md")
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r",\s*url\([^)]*\) format\([^)]*\)", "", picture)  # It should fetch no font.


if __name__ == "__main__":
    target = Path(__file__).absolute().with_name("editor.svg")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= {"XDG_CONFIG_HOME": folder, "XDG_STATE_HOME": folder}
        os.environ.pop("NO_COLOR", None)
        target.write_text(asyncio.run(draw()), "utf-8")
