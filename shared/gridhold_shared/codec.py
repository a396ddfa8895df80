"""Bytes to messages and back. `decode_request` is the one gate that everything from a client passes."""

from typing import Annotated, Any

import msgpack
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from gridhold_shared.messages import AnyMessage
from gridhold_shared.requests import PROTOCOL_VERSION, AnyRequest
from gridhold_shared.text import printable

Frame = list[Any]

_requests: TypeAdapter[AnyRequest] = TypeAdapter(Annotated[AnyRequest, Field(discriminator="type")])
_messages: TypeAdapter[AnyMessage] = TypeAdapter(Annotated[AnyMessage, Field(discriminator="type")])


class BadMessage(Exception):
    """Its text says what is wrong, and never repeats a value, which might be a password."""


class WrongVersion(BadMessage):
    pass


def encode(message: BaseModel) -> bytes:
    return msgpack.packb(message.model_dump())


def decode_request(data: bytes) -> AnyRequest:
    try:
        fields = msgpack.unpackb(data, max_array_len=32, max_map_len=32)  # a header alone would allocate more
    except (ValueError, TypeError):
        raise BadMessage("A message must be one flat msgpack map.") from None
    if type(fields) is not dict:
        raise BadMessage("A message must be one flat msgpack map.")
    # Before validation, because another version's hello may have other keys.
    if fields.get("type") == "hello" and (type(version := fields.get("version")), version) != (int, PROTOCOL_VERSION):
        theirs = f"version {version}" if type(version) is int else "an unknown version"
        raise WrongVersion(
            f"This server speaks protocol version {PROTOCOL_VERSION} and your client speaks {theirs}. "
            "Install the same Gridhold release as the server."
        )
    try:
        return _requests.validate_python(fields)
    except ValidationError as error:
        raise BadMessage(_explain(error)) from None


def decode_message(data: bytes) -> AnyMessage | Frame:
    """What a server sent: a frame is a list, and anything else a Message."""
    try:
        fields = msgpack.unpackb(data)
        return fields if type(fields) is list else _messages.validate_python(fields)
    except (ValueError, TypeError):
        raise BadMessage("The server sent something that is not Gridhold's protocol.") from None


def _explain(error: ValidationError) -> str:
    first = error.errors(include_input=False, include_url=False)[0]
    if not first["loc"]:
        return "The message has no known 'type'."
    return f"Bad message at {printable('.'.join(map(str, first['loc'])))[:60]}: {first['msg']}."
