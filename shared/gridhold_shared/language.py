"""Sentences that are put into their reader's language late. `translation.py` does the putting."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from string import Formatter
from typing import Annotated, Any, NamedTuple, Self

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from gridhold_shared.particles import agreeing

_FORMATTER = Formatter()


class Text(str):
    """A whole sentence with `{named}` gaps. As a string it is that sentence, filled in, as it was written.

    An argument that is itself a Text is translated with it. Any other, such as a player's name, is put in as it is.
    """

    source: str
    plural_source: str = ""
    n: int = 1
    arguments: Mapping[str, str] = {}  # already formatted, by what stands between the braces
    finish: Callable[[str], str] | None = None  # what is done to it once it is translated

    def __new__(cls, source: str, /, **arguments: object) -> Self:
        if not isinstance(source, str):
            raise TypeError(f"Text takes a sentence, not {source!r}")
        if isinstance(source, cls) and not arguments:
            return source
        return cls._made(source, "", 1, _formatted([source], arguments) if arguments else {})

    @classmethod
    def plural(cls, one: str, many: str, /, *, n: int, **arguments: object) -> Self:
        """`n` chooses the form, and can be put in as `{n}`."""
        return cls._made(one, many, int(n), _formatted([one, many], {"n": n, **arguments}))

    @classmethod
    def _made(cls, source: str, plural_source: str, n: int, arguments: Mapping[str, str], shown: str = "") -> Self:
        text = str.__new__(cls, shown or fill(plural_source if plural_source and n != 1 else source, arguments))
        text.source, text.plural_source, text.n, text.arguments = plain(source), plural_source, n, arguments
        return text

    def __str__(self) -> str:
        """Itself, so that it is still a Text after `str(error)`."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (type(self), plain(self)), self.__dict__


class Gap(NamedTuple):
    name: str
    whole: str  # with its conversion and format, as in "gold:,"
    rest: str  # of the sentence, up to the next gap


@lru_cache(maxsize=4096)
def parse(sentence: str) -> tuple[str, tuple[Gap, ...]]:
    """What comes before the first gap, and the gaps. Raises ValueError for a stray brace."""
    pieces, gaps = [""], []
    for words, name, spec, conversion in _FORMATTER.parse(sentence):
        pieces[-1] += words
        if name is not None:
            gaps.append((name, name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")))
            pieces.append("")
    return pieces[0], tuple(Gap(*gap, rest) for gap, rest in zip(gaps, pieces[1:], strict=True))


def fill(sentence: str, arguments: Mapping[str, str]) -> str:
    """It only looks gaps up, so a translation can reach no attribute and ask for no format of its own."""
    if not arguments:
        return sentence
    filled, gaps = parse(sentence)
    for name, whole, rest in gaps:
        word = arguments[whole if whole in arguments else name]
        filled += word + agreeing(word, rest)
    return filled


def _formatted(forms: list[str], given: dict[str, object]) -> dict[str, str]:
    arguments: dict[str, str] = {}
    for name, whole, _ in (gap for form in forms for gap in parse(form)[1]):
        try:
            value = given[name] if whole in given else f"{{{whole}}}".format_map(given)
        except KeyError as error:
            raise ValueError(f"the text has the gap {{{name}}}, but is given no {error.args[0]}=") from None
        arguments.setdefault(name, arguments.setdefault(whole, value if isinstance(value, str) else format(value)))
    return {"n": str(given["n"])} | arguments if len(forms) > 1 else arguments


def plain(text: str) -> str:
    return str.__str__(text)


def verbatim(text: str) -> Text:
    """Never translated, though it may spell something that is: a player may be called Bank."""
    return _verbatim(plain(str(text)))


@lru_cache(maxsize=2048)  # brains read players' names in every fight
def _verbatim(text: str) -> Text:
    return Text._made("{_}", "", 1, {"_": text})


def joined(parts: Iterable[str], separator: str = " ") -> Text:
    """Whole sentences or the items of a list, without the empty ones. Each is translated if it is a Text."""
    arguments = {f"_{at}": part for at, part in enumerate(filter(None, parts))}
    between = separator.replace("{", "{{").replace("}", "}}")
    return Text._made(between.join(f"{{{name}}}" for name in arguments), "", 1, arguments)


def listed(parts: Iterable[str]) -> Text:
    return joined(parts, ", ")


def reshaped(text: str, change: Callable[[str], str]) -> str:
    """`change(text)`. A Text stays one, and is changed in each language once it is translated."""
    if not isinstance(text, Text):
        return change(text)
    result, earlier = str.__new__(Text, change(plain(text))), text.finish
    result.__dict__ = text.__dict__ | {"finish": (lambda it: change(earlier(it))) if earlier else change}
    return result


def to_data(value: Any) -> Any:
    """A Text as a map that JSON and msgpack can hold, and anything else as it is. Databases keep this form."""
    if not isinstance(value, Text):
        return value
    data: dict[str, Any] = {"text": plain(value), "source": value.source}
    data |= {"plural": value.plural_source, "n": value.n} if value.plural_source else {}
    return data | {"arguments": {name: to_data(it) for name, it in value.arguments.items()}}


def from_data(data: Any) -> Any:
    if not (type(data) is dict and data.keys() >= {"text", "source", "arguments"}):
        return data
    arguments = {name: from_data(it) for name, it in data["arguments"].items()}
    return Text._made(data["source"], data.get("plural", ""), data.get("n", 1), arguments, data["text"])


def _text_or_str(*others: core_schema.CoreSchema, serialization: core_schema.SerSchema) -> GetPydanticSchema:
    choices = [core_schema.is_instance_schema(Text), core_schema.str_schema(strict=True), *others]
    schema = core_schema.union_schema([*choices], mode="left_to_right", serialization=serialization)
    return GetPydanticSchema(lambda *_: schema)


def _read_out(text: str, info: core_schema.SerializationInfo) -> str:
    return plain(info.context(text) if info.context else text)


# A model's field that players read. Dumped with a Language as the context, it is translated.
Prose = Annotated[
    str, _text_or_str(serialization=core_schema.plain_serializer_function_ser_schema(_read_out, info_arg=True))
]
# A field that is stored, and is still a Text if it was one when it is read back.
Kept = Annotated[
    str,
    _text_or_str(
        core_schema.no_info_after_validator_function(from_data, core_schema.dict_schema()),
        serialization=core_schema.plain_serializer_function_ser_schema(to_data),
    ),
]
