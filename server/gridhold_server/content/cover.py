"""art/world_icon and art/world_cover, which a player sees before joining."""

from gridhold_server.content.art.png import SIGNATURE
from gridhold_server.content.folder import Folder
from gridhold_server.content.problems import Problems
from gridhold_server.model.specs import canonical
from gridhold_server.model.world import Cover
from gridhold_shared.scenery import image_size
from gridhold_shared.sheets import MAX_SHEET_PIXELS

ICON, PICTURE = "world_icon", "world_cover"
JPEG_ENDINGS = (".jpg", ".jpeg")
_JPEG = b"\xff\xd8\xff"
_MAX_KIB = {ICON: 256, PICTURE: 2048}  # anyone may fetch them, and the page's first screen shows them


def read_cover(folders: list[Folder], problems: Problems) -> Cover:
    found: dict[str, bytes] = {}
    for folder in folders:
        named = [path for path in folder.files("art") if canonical(path.stem) in _MAX_KIB]
        pictures = [path for path in named if path.suffix.lower() in (".png", *JPEG_ENDINGS)]
        for name, path in folder.by_name(pictures, problems).items():
            data = path.read_bytes() if path.stat().st_size <= _MAX_KIB[name] * 1024 else b""
            if mistake := _mistake(name, data):
                problems.error(folder.shown(path), "", mistake)
            else:
                found[name] = data
    return Cover(found[ICON], found[PICTURE], "image/png" if found[PICTURE].startswith(SIGNATURE) else "image/jpeg")


def _mistake(name: str, data: bytes) -> str:
    if not data.startswith(SIGNATURE if name == ICON else (SIGNATURE, _JPEG)):
        return f"It must be a {'PNG' if name == ICON else 'PNG or JPEG'} picture of at most {_MAX_KIB[name]} KiB."
    if not (size := image_size(data)) or (data.startswith(SIGNATURE) and b"IEND" not in data):
        return "It is damaged. Save it again."
    if size[0] * size[1] > MAX_SHEET_PIXELS:
        return f"It is {size[0]}x{size[1]}, and the most is 4096x4096 pixels in all."
    return ""
