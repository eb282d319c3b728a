"""Print text, spoil the image as a poor scan would, and have Tesseract read it back.

This needs Debian's tesseract-ocr, fonts-liberation, fonts-urw-base35 and fonts-dejavu-core.
"""

import io
import os
import subprocess
import textwrap
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = (
    "LiberationSerif-Regular.ttf",
    "LiberationSerif-Italic.ttf",
    "LiberationSans-Regular.ttf",
    "LiberationMono-Regular.ttf",
    "DejaVuSerif.ttf",
    "C059-Roman.otf",
    "P052-Roman.otf",
    "URWBookman-Light.otf",
    "NimbusRoman-Bold.otf",
)
LINE, PAGE = 80, 20  # characters to a line, and lines to a page
_SIZE, _MARGIN, _LEADING = 32, 30, 48  # pixels


def pages(paragraphs: Sequence[str]) -> list[list[str]]:
    """Set paragraphs in lines, and the lines in pages."""
    lines = [line for each in paragraphs for line in textwrap.wrap(each, LINE)]
    return [lines[start : start + PAGE] for start in range(0, len(lines), PAGE)]


def read_back(lines: Sequence[str], seed: int, fonts: Sequence[str] = FONTS) -> str:
    """Return what Tesseract makes of a poor image of a page."""
    random, png = np.random.default_rng(seed), io.BytesIO()
    _spoiled(_printed(lines, fonts[seed % len(fonts)]), random).save(png, "PNG")
    command = ["tesseract", "stdin", "stdout", "--psm", "6", "-c", "tessedit_do_invert=0"]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(
        command, input=png.getvalue(), env=environment, capture_output=True, check=True
    )
    return done.stdout.decode()


def _printed(lines: Sequence[str], font_name: str) -> Image.Image:
    font = ImageFont.truetype(font_name, _SIZE)
    width = int(max(map(font.getlength, lines)))
    page = Image.new("L", (width + 2 * _MARGIN, len(lines) * _LEADING + 2 * _MARGIN), 255)
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((_MARGIN, _MARGIN + row * _LEADING), line, 0, font)
    return page


def _spoiled(page: Image.Image, random: np.random.Generator) -> Image.Image:
    """Blur a page, sample it coarsely, add grain, and print it too faint or too dark."""
    scale = random.uniform(0.44, 0.6)
    page = page.filter(ImageFilter.GaussianBlur(random.uniform(0.9, 1.3)))
    grey = np.asarray(page.resize((int(page.width * scale), int(page.height * scale))), float)
    ink = np.quantile(grey[grey < 240], random.uniform(0.2, 0.7))
    return Image.fromarray(grey + random.normal(0, random.uniform(10, 18), grey.shape) > ink)
