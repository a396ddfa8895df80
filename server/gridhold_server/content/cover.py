"""art/world_icon and art/world_cover, which a player sees before joining."""

from gridhold_server.content.folder import Folder
from gridhold_server.content.problems import Problems
from gridhold_server.model.specs import canonical
from gridhold_server.model.world import Cover

ICON, PICTURE = "world_icon", "world_cover"
JPEG_ENDINGS = (".jpg", ".jpeg")
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_MAX_KIB = {ICON: 256, PICTURE: 2048}  # anyone may fetch them, and the page's first screen shows them


def read_cover(folders: list[Folder], problems: Problems) -> Cover:
    found: dict[str, bytes] = {}
    for folder in folders:
        named = [path for path in folder.files("art") if canonical(path.stem) in _MAX_KIB]
        pictures = [path for path in named if path.suffix.lower() in (".png", *JPEG_ENDINGS)]
        for name, path in folder.by_name(pictures, problems).items():
            data = path.read_bytes() if path.stat().st_size <= _MAX_KIB[name] * 1024 else b""
            if data.startswith(_PNG if name == ICON else (_PNG, _JPEG)):
                found[name] = data
            else:
                sort = "PNG" if name == ICON else "PNG or JPEG"
                problems.error(folder.shown(path), "", f"It must be a {sort} picture of at most {_MAX_KIB[name]} KiB.")
    return Cover(found[ICON], found[PICTURE], "image/png" if found[PICTURE].startswith(_PNG) else "image/jpeg")
