"""Turns arguments into edits. The engine's recipe parser checks their values, as for the command line."""

import json
import numbers
import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from satin import _engine
from satin._arrays import as_mask


def number(name: str, value: object) -> str:
    """As a person would type it. Six figures leave out what rounding has added to 0.1 + 0.2."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return f"{float(value):g}"


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return value


def number_list(name: str, values: Any, *lengths: int) -> str:
    """With commas between them, and at full precision."""
    if isinstance(values, str) or not isinstance(values, Sequence | np.ndarray):
        raise TypeError(f"{name} must be a tuple of numbers, not {type(values).__name__}")
    if len(values) not in lengths:
        raise ValueError(f"{name} must have {' or '.join(map(str, lengths))} numbers, not {len(values)}")
    for value in values:
        number(f"each part of {name}", value)
    return ",".join(repr(float(value)).removesuffix(".0") for value in values)


def _plain(value: object) -> object:
    if isinstance(value, np.floating):
        return float(str(value))
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a recipe cannot hold a value of the type {type(value).__name__}")


def _read_mask(path: bytes, height: int, width: int) -> NDArray[Any]:
    helper = Path(__file__).with_name("satin-read-mask")
    done = subprocess.run(
        [helper, os.path.join(b".", path), str(width), str(height)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    cause = done.stderr.decode(errors="replace").strip() or f"reading {os.fsdecode(path)} failed"
    if done.returncode == 2:
        raise ValueError(f"{os.fsdecode(path)}: {cause}")
    if done.returncode != 0:
        raise OSError(f"the mask cannot be opened: {cause}")
    return np.frombuffer(done.stdout, np.uint16).reshape(height, width)


def read_masks(edit: _engine.Edit, shape: tuple[int, ...]) -> None:
    """Gives the edit the masks that it only names, for a picture of this shape."""
    files = edit.unread_masks()
    height, width = (*shape, 1, 1)[:2]
    masks = {path: as_mask(_read_mask(path, height, width)) for path in set(files.values())}
    for layer, path in files.items():
        edit.set_mask(layer, masks[path])


def edit_of_mapping(recipe: Mapping[str, Any]) -> _engine.Edit:
    """Unlike a file, it may hold arrays and tuples, be just one layer, and leave out the version."""
    arrays: dict[int, NDArray[Any]] = {}

    def as_in_a_file(index: int, layer: Any) -> Any:
        if not isinstance(layer, Mapping):
            return layer
        keys = dict(layer)
        if isinstance(keys.get("mask"), np.ndarray):
            arrays[index] = as_mask(keys.pop("mask"))
        for key, lengths in (("tones", (2, 3)), ("flat_area", (4,))):
            if isinstance(keys.get(key), list | tuple):
                keys[key] = number_list(key, keys[key], *lengths)
        return keys

    plain: dict[str, Any] = {"version": 3, **recipe}
    if "layers" not in recipe:
        layer = dict(recipe)
        plain = {"version": 3, **{key: layer.pop(key) for key in ("precision", "border") if key in layer}}
        plain["layers"] = [layer]
    if isinstance(plain["layers"], list | tuple):
        plain["layers"] = [as_in_a_file(index, layer) for index, layer in enumerate(plain["layers"])]
    edit = _engine.Edit.parse(json.dumps(plain, default=_plain))
    for index, mask in arrays.items():
        edit.set_mask(index, mask)
    return edit


def edit_of_layer(layer: dict[str, Any], tones: object, mask: object, border: object) -> _engine.Edit:
    if tones is not None:
        layer["tones"] = number_list("tones", tones, 2, 3)
    recipe = {"version": 3, "border": text("border", border), "layers": [layer]}
    try:
        edit = _engine.Edit.parse(json.dumps(recipe))
    except ValueError as error:
        raise ValueError(str(error).removeprefix("layer 1: ")) from None
    if mask is not None:
        edit.set_mask(0, as_mask(mask))
    return edit


def stored_edit(recipe: object, preset: object) -> _engine.Edit:
    if (recipe is None) == (preset is None):
        raise TypeError("give either a recipe or preset=NAME")
    if preset is not None:
        return _engine.Edit.preset(text("preset", preset))
    if isinstance(recipe, Mapping):
        return edit_of_mapping(recipe)
    if not isinstance(recipe, str | bytes | os.PathLike):
        raise TypeError(f"the recipe must be a path or a dict, not {type(recipe).__name__}")
    path = os.fsencode(recipe)
    if b"\0" in path:
        raise ValueError("the recipe's path holds a null byte")
    # A file that is called - is not standard input.
    return _engine.Edit.read(b"./-" if path == b"-" else path)
