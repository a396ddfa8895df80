"""Sentences that are put into their reader's language late."""

from typing import Self


class Text(str):
    """A whole sentence with `{named}` gaps. As a string it is that sentence, filled in, as it was written.

    An argument that is itself a Text is translated with it. Any other, such as a player's name, is put in as it is.
    """

    source: str
    plural_source: str
    arguments: dict[str, object]

    def __new__(cls, source: str, /, **arguments: object) -> Self:
        return cls._made(source, "", source, arguments)

    @classmethod
    def plural(cls, one: str, many: str, /, *, n: int, **arguments: object) -> Self:
        """`n` chooses the form, and can be put in as `{n}`."""
        return cls._made(one, many, one if n == 1 else many, {"n": n, **arguments})

    @classmethod
    def _made(cls, source: str, plural_source: str, form: str, arguments: dict[str, object]) -> Self:
        text = super().__new__(cls, form.format(**arguments) if arguments else form)
        text.source, text.plural_source, text.arguments = source, plural_source, arguments
        return text


def verbatim(text: str) -> Text:
    """Never translated, though it may spell something that is: a player may be called Bank."""
    return Text("{text}", text=str(text))
