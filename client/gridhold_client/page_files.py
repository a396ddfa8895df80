"""The browser client, as the files that a server is to hand out."""

from pathlib import Path

from gridhold_client.language import own_languages, page_words
from gridhold_client.page_linker import linked

FOLDER = Path(__file__).with_name("page")
ENTRY = "main.js"


def page_files() -> dict[str, bytes]:
    paths = {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.is_file()}
    words = {f"text/{tag.lower()}.json": page_words(tag) for tag in own_languages()}
    files = {name: path.read_bytes() for name, path in paths.items() if not path.name.startswith(".")}
    others = {name: data for name, data in files.items() if not name.endswith(".js")}
    return others | words | {ENTRY: linked(ENTRY, files)}
