"""Bytes to messages and back. `decode_request` is the one gate that everything from a client passes."""

import re
from typing import Annotated, Any, get_args

import msgpack
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from gridhold_shared.language import Text, joined
from gridhold_shared.messages import WireMessage
from gridhold_shared.requests import PROTOCOL_VERSION, AnyRequest, UnknownIntent, UnknownRequest
from gridhold_shared.text import printable
from gridhold_shared.translation import Language

Frame = list[Any]

_requests: TypeAdapter[AnyRequest] = TypeAdapter(Annotated[AnyRequest, Field(discriminator="type")])
_validate = _requests.validator.validate_python  # the adapter's own method adds a third to its cost
_MESSAGES: dict[str, type[WireMessage]] = {sort.model_fields["type"].default: sort for sort in get_args(WireMessage)}
_NAME = re.compile("[a-z][a-z0-9_]{0,63}")  # of any type, key or word, in any release
_HARMLESS = ("hello", "ping", "fetch")  # they change nothing in the game, so any unknown key can be skipped


class BadMessage(Exception):
    """Its text says what is wrong, and never repeats a value, which might be a password."""


class WrongVersion(BadMessage):
    pass


def encode(message: BaseModel, keys: set[str] | None = None, language: Language | None = None) -> bytes:
    return msgpack.packb(message.model_dump(include=keys, context=language))


def decode_request(data: bytes) -> AnyRequest:
    try:
        fields = msgpack.unpackb(data, max_array_len=32, max_map_len=32)  # a header alone would allocate more
    except (ValueError, TypeError):
        raise BadMessage("A message must be one flat msgpack map.") from None
    if type(fields) is not dict:
        raise BadMessage("A message must be one flat msgpack map.")
    # Before validation, because another version's hello may have other keys.
    if fields.get("type") == "hello" and (type(version := fields.get("version")), version) != (int, PROTOCOL_VERSION):
        raise _wrong_version(version)
    try:
        try:
            request: AnyRequest = _validate(fields)
            return request
        except ValidationError as error:
            return _from_a_newer_client(fields, error)
    except ValidationError as error:
        raise BadMessage(_explain(error)) from None


def decode_message(data: bytes) -> WireMessage | Frame | None:
    """What a server sent: a frame is a list, and None is a message that this release does not know."""
    try:
        fields = msgpack.unpackb(data)
        if type(fields) is list:
            return fields
        sort = _MESSAGES.get(fields["type"])
        return sort.model_validate(fields) if sort else None
    except (ValueError, TypeError, KeyError):
        raise BadMessage("The server sent something that is not Gridhold's protocol.") from None


def _wrong_version(version: object) -> WrongVersion:
    theirs = Text("version {n}", n=version) if type(version) is int else Text("an unknown version")
    cause = Text(
        "This server speaks protocol version {n} and your client speaks {theirs}.", n=PROTOCOL_VERSION, theirs=theirs
    )
    if type(version) is int and version < PROTOCOL_VERSION:
        return WrongVersion(joined([cause, Text("Upgrade Gridhold to join it.")]))
    return WrongVersion(joined([cause, Text("Install the same Gridhold release as the server.")]))


def _from_a_newer_client(fields: dict[str, Any], error: ValidationError) -> AnyRequest:
    """Raises the error, unless all that is wrong is a type, key or word that is not known here.

    Such a request is not carried out in part: to drop without its `count`, or to chat on another channel, does harm.
    """
    new_keys: list[object] = []
    new_words: list[object] = []
    for problem in error.errors(include_url=False):
        if problem["type"] == "extra_forbidden":
            new_keys.append(problem["loc"][-1])
        elif problem["type"] == "union_tag_invalid":
            new_words.append(fields["type"])
        elif problem["type"] == "literal_error" and fields["type"] != "hello":
            new_words.append(problem["input"])
        else:
            raise error
    if not all(type(name) is str and _NAME.fullmatch(name) for name in (*new_keys, *new_words)):
        raise error
    if not new_words and (fields["type"] in _HARMLESS or all(fields[str(key)] is None for key in new_keys)):
        return _requests.validate_python({key: value for key, value in fields.items() if key not in new_keys})
    if "seq" in fields:
        return UnknownIntent(seq=fields["seq"], zone=fields.get("zone"))
    return UnknownRequest(registers=fields["type"] == "register")


def _explain(error: ValidationError) -> str:
    first = error.errors(include_input=False, include_url=False)[0]
    if not first["loc"]:
        return "The message has no known 'type'."
    return f"Bad message at {printable('.'.join(map(str, first['loc'])))[:60]}: {first['msg']}."
