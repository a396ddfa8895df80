"""The browser client, as the files that a server is to hand out."""

from pathlib import Path

from gridhold_client.language import own_languages, page_words

FOLDER = Path(__file__).with_name("page")


def page_files() -> dict[str, bytes]:
    paths = {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.is_file()}
    words = {f"text/{tag.lower()}.json": page_words(tag) for tag in own_languages()}
    return words | {name: path.read_bytes() for name, path in paths.items() if not path.name.startswith(".")}
