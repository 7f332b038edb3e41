"""Makes each picture of the measuring set from the file that its label points to."""

import struct
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from bot.pictures import LONG_SIDE, Picture, read_picture


def make_picture(label: dict[str, Any], folder: Path) -> Picture:
    """The picture as the bot would keep it. `folder` holds the unpacked packages."""
    image = _open(label["source"], folder)
    if "over" in label:
        image = _laid_over(image, _open(label["over"], folder))
    if label.get("made") == "round token":
        image = _round_token(image)
    if label.get("made") == "pencil photo":
        image = _pencil_photo(image)
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return read_picture(file.getvalue())


def _open(source: dict[str, Any], folder: Path) -> Image.Image:
    data = (folder / source["path"]).read_bytes()
    if "member" in source:
        data = _qt_resource(data, source["member"])
    image = Image.open(BytesIO(data)).convert("RGBA")
    left, top, right, bottom = source.get("crop", (0, 0, 100, 100))
    across, down = image.width / 100, image.height / 100
    return image.crop((left * across, top * down, right * across, bottom * down))


def _qt_resource(bundle: bytes, member: str) -> bytes:
    """One uncompressed file out of an `.rcc` bundle, where GCompris keeps its photographs."""
    tree, files, names = struct.unpack_from(">3I", bundle, 8)
    wanted = member.encode("utf-16-be")
    for node in range(tree, len(bundle) - 21, 22):
        name, flags, _, offset = struct.unpack_from(">IHII", bundle, node)
        if not flags and bundle.startswith(wanted, names + name + 6):
            (length,) = struct.unpack_from(">I", bundle, files + offset)
            return bundle[files + offset + 4 :][:length]
    raise FileNotFoundError(member)


def _laid_over(figure: Image.Image, landscape: Image.Image) -> Image.Image:
    """The figure stands on the bottom edge, where a portrait is cut off."""
    page = ImageOps.fit(landscape, (round(figure.width * 1.2), round(figure.height * 1.1)))
    page.alpha_composite(figure, ((page.width - figure.width) // 2, page.height - figure.height))
    return page


def _round_token(image: Image.Image) -> Image.Image:
    token = ImageOps.fit(image, (560, 560))
    disc = Image.new("L", token.size)
    ImageDraw.Draw(disc).ellipse((4, 4, 556, 556), fill=255)
    token.putalpha(disc)
    draw = ImageDraw.Draw(token)
    draw.ellipse((4, 4, 556, 556), outline="#3a2a14", width=34)
    draw.ellipse((10, 10, 550, 550), outline="#c19a49", width=20)
    return token.reduce(2)


def _pencil_photo(figure: Image.Image) -> Image.Image:
    """Grey lines on ruled, grainy paper, askew on a table and lit from one side."""
    sheet = Image.new("RGBA", (LONG_SIDE, LONG_SIDE), "white")
    sheet.alpha_composite(ImageOps.contain(figure, (560, 560)), (80, 70))
    grey = sheet.convert("L")
    around = np.asarray(grey.filter(ImageFilter.GaussianBlur(3)), float)
    lines = np.clip((np.asarray(grey, float) + 20) / (around + 20), 0, 1)
    grain = np.random.default_rng(0).normal(size=lines.shape)
    light = 1 - (1 - lines) * (0.9 + 0.25 * grain)
    light[::36] *= 0.85
    paper = np.clip(light[..., None] * (226, 217, 198) + 3 * grain[..., None], 0, 255)
    photo = Image.fromarray(paper.astype(np.uint8)).rotate(
        5, Image.Resampling.BICUBIC, fillcolor="#5b3d26"
    )
    down, across = np.mgrid[:LONG_SIDE, :LONG_SIDE] / LONG_SIDE
    shade = 1 - 0.3 * across**2 - 0.15 * down
    lit = (np.asarray(photo) * shade[..., None]).astype(np.uint8)
    return Image.fromarray(lit).filter(ImageFilter.GaussianBlur(0.7))
