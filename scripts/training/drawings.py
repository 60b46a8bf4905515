"""Drawn pictures, which have what the photographs lack: no noise at all, hard edges, and lettering."""

import math
import random
import string

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .network_file import Array

SIDE = 384
_OVERSAMPLING = 3
_CANVAS = SIDE * _OVERSAMPLING


def _colour(dice: random.Random, palette: Array) -> tuple[int, ...]:
    """Colours come from a photograph, because those of one scene are related and seldom vivid."""
    if dice.random() < 0.08:
        return tuple(dice.randrange(256) for _ in range(3))
    return tuple(map(int, palette[dice.randrange(palette.shape[0]), dice.randrange(palette.shape[1])]))


def _words(dice: random.Random, length: int) -> str:
    letters = string.ascii_lowercase * 3 + string.ascii_uppercase + string.digits + ".,-/" + " " * 18
    return "".join(dice.choices(letters, k=length))


def dead_leaves(seed: int, palette: Array) -> Array:
    """Shapes that hide each other, with sizes of the power law that natural scenes follow."""
    dice = random.Random(seed)
    canvas = Image.new("RGB", (_CANVAS, _CANVAS), _colour(dice, palette))
    pen = ImageDraw.Draw(canvas)
    least = dice.choice((4, 7, 12, 24))
    for _ in range(min(5000, 90_000 // least**2 + 200)):
        radius = min(least / math.sqrt(1 - dice.random()) * 1.5, _CANVAS / 4)
        x, y, angle = dice.uniform(0, _CANVAS), dice.uniform(0, _CANVAS), dice.uniform(0, math.pi)
        colour, kind = _colour(dice, palette), dice.random()
        if kind < 0.45:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
        elif kind < 0.8:
            pen.regular_polygon((x, y, radius), dice.choice((3, 4, 4)), math.degrees(angle), colour)
        else:
            # One stroke, or several side by side as in fences and fabric.
            width = dice.randint(2, 9)
            pitch, cosine, sine = width * dice.uniform(2, 4), math.cos(angle), math.sin(angle)
            for _ in range(dice.randint(4, 24) if kind > 0.985 else 1):
                pen.line((x, y, x + 6 * radius * cosine, y + 6 * radius * sine), colour, width)
                x, y = x - pitch * sine, y + pitch * cosine
    return np.array(canvas.reduce(_OVERSAMPLING))


def lettering(seed: int, palette: Array) -> Array:
    """Lines of text on a plain ground: upright as on a screen, or turned as on a page."""
    dice = random.Random(seed)
    ground = _colour(dice, palette) if dice.random() < 0.6 else (dice.randrange(256),) * 3
    oversampling = dice.choice((1, 2, 2))
    side = SIDE * oversampling
    canvas = Image.new("RGB", (side, side), ground)
    pen = ImageDraw.Draw(canvas)
    top = 0.0
    while top < side:
        size = round(9 * 6 ** (dice.random() ** 2) * oversampling)
        ink = _colour(dice, palette) if dice.random() < 0.4 else (255 * (sum(ground) < 384),) * 3
        words, font = _words(dice, 2 * side // size), ImageFont.load_default(size)
        pen.text(
            (dice.uniform(-size, side / 4), top), words, ink, font, stroke_width=dice.randint(0, size // 24)
        )
        top += size * dice.choice((1.1, 1.3, 1.6, 4))
    if oversampling > 1:
        canvas = canvas.rotate(dice.gauss(0, 15), Image.Resampling.BILINEAR, fillcolor=ground)
    return np.array(canvas.reduce(oversampling))
