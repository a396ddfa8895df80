"""The JSON that Aseprite exports beside a sheet."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from gridhold_server.content.art.layouts import Misfit, shown
from gridhold_server.content.art.names import gather
from gridhold_server.content.art.png import Png
from gridhold_shared.posing import ANY_WAY, Drawing
from gridhold_shared.sheets import CELL_PIXELS, MAX_CLIP_FRAMES, MAX_MS, Clip, Frame

_Pixels = Annotated[int, Field(ge=0, le=2**14)]


class _Box(BaseModel):
    x: _Pixels = 0
    y: _Pixels = 0
    w: _Pixels
    h: _Pixels


class _Cel(BaseModel):
    frame: _Box
    rotated: bool = False
    trim: _Box | None = Field(default=None, alias="spriteSourceSize")
    whole: _Box | None = Field(default=None, alias="sourceSize")
    duration: int = 100


class _Tag(BaseModel):
    name: str
    first: int = Field(alias="from", ge=0)
    last: int = Field(alias="to", ge=0)
    direction: str = "forward"


class _Meta(BaseModel):
    image: str = ""
    size: _Box | None = None
    tags: list[_Tag] = Field(default=[], alias="frameTags")


def _in_order(frames: Any) -> Any:
    """A map is in the order of the frames, unless a tool has sorted it, which puts "man 10" before "man 2"."""
    if not isinstance(frames, dict):
        return frames
    numbers = [int(("0", *re.findall(r"\d{1,9}", name))[-1]) for name in frames]
    is_numbered = len(set(numbers)) == len(numbers) and len({re.sub(r"\d", "", name) for name in frames}) == 1
    by_number = dict(zip(numbers, frames.values(), strict=True))
    return [by_number[number] for number in sorted(numbers)] if is_numbered else list(frames.values())


class Export(BaseModel):
    frames: Annotated[list[_Cel], BeforeValidator(_in_order), Field(min_length=1, max_length=10_000)]
    meta: _Meta = _Meta()


def parse(text: str) -> dict[str, Any] | None:
    """None if it is some other JSON."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Misfit("", f"This is not valid JSON: {error}. Export it again.") from None
    return found if isinstance(found, dict) and "frames" in found else None


def draw(export: Export, picture: Png, file: str, renamed: Mapping[str, str]) -> Drawing:
    """`renamed` gives the tag for each of some animations. With no tag that is understood, all frames are one loop."""
    if (size := export.meta.size) and (size.w, size.h) != picture.size:
        sizes = f"{file} is {shown(picture.size)}, but this was exported with a picture of {shown((size.w, size.h))}"
        raise Misfit("meta.size", f"{sizes}. Export both again.")
    frames = [_frame(cel, picture, file, f"frames[{number}]") for number, cel in enumerate(export.frames, 1)]
    clips: dict[str, Clip] = {}
    for tag in export.meta.tags:
        clips.setdefault(tag.name, _clip(tag, frames))
    by_tag, chosen = {name.lower(): clip for name, clip in clips.items()}, {}
    for animation, name in renamed.items():
        if name.lower() not in by_tag:
            raise Misfit(f"animations.{animation}", f"There is no tag '{name}'. There are: {', '.join(clips)}.")
        chosen[animation] = by_tag[name.lower()]
    animations, wanted = gather(clips), gather(chosen)
    for animation, facings in wanted.items():
        animations[animation] = {**animations.get(animation, {}), **facings}
    first = next(iter(clips.values()), tuple(frames[:MAX_CLIP_FRAMES]))
    boxes = [cel.whole or cel.frame for cel in export.frames]
    whole = max(1, *(box.w for box in boxes)), max(1, *(box.h for box in boxes))
    return Drawing(whole, CELL_PIXELS, animations or {"loop": {ANY_WAY: first}})


def _frame(cel: _Cel, picture: Png, file: str, key: str) -> Frame:
    box, trim = cel.frame, cel.trim
    if cel.rotated:
        raise Misfit(key, "This frame is rotated. Export the sheet without rotation.")
    if box.x + box.w > picture.width or box.y + box.h > picture.height:
        needed = shown((max(box.x + box.w, picture.width), max(box.y + box.h, picture.height)))
        raise Misfit(key, f"{file} is {shown(picture.size)}, but this frame needs {needed}. Export both again.")
    # Inner padding makes a frame larger than what was trimmed out for it.
    left, top = (trim.x - (box.w - trim.w) // 2, trim.y - (box.h - trim.h) // 2) if trim else (0, 0)
    return Frame(box.x, box.y, max(box.w, 1), max(box.h, 1), left, top, min(max(cel.duration, 1), MAX_MS))


def _clip(tag: _Tag, frames: list[Frame]) -> Clip:
    if not tag.first <= tag.last < len(frames):
        numbers = f"frames {tag.first} to {tag.last}, but there are only 0 to {len(frames) - 1}"
        raise Misfit("meta.frameTags", f"'{tag.name}' has {numbers}. Export again, without Ignore Empty.")
    clip, direction = frames[tag.first : tag.last + 1], re.sub("[^a-z]", "", tag.direction.lower())
    clip = clip[::-1] if "reverse" in direction else clip
    clip += clip[-2:0:-1] if "pingpong" in direction else []
    if len(clip) > MAX_CLIP_FRAMES:
        raise Misfit("meta.frameTags", f"'{tag.name}' has over {MAX_CLIP_FRAMES} frames. Use fewer.")
    return tuple(clip)
