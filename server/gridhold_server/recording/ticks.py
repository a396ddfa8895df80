"""What is written down about one tick. Recording and re-running both use it, and so can compare bytes."""

import zlib
from collections.abc import Iterable
from itertools import chain
from typing import Any, get_args

import msgpack
from pydantic import TypeAdapter

from gridhold_server.model.inputs import Act, Input, RunCommand, ZoneIntent
from gridhold_server.model.world import World
from gridhold_server.sim.state.bodies import Body
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone

_INPUTS: dict[str, TypeAdapter[Any]] = {kind.__name__: TypeAdapter(kind) for kind in get_args(Input) if kind is not Act}
_INTENTS: dict[str, Any] = {kind.model_fields["type"].default: kind for kind in get_args(ZoneIntent)}
pack = msgpack.Packer().pack  # one for good: making a packer costs more than packing a tick


def pack_inputs(inputs: Iterable[Input], world: World) -> bytes:
    """An intent is [character, seq, zone, type, ...], and any other input [its name, ...]."""
    return pack(
        [
            (given.character, *given.intent.__dict__.values()) if type(given) is Act else _row(given, world)
            for given in inputs
        ]
    )


def unpack_inputs(data: bytes) -> list[Input]:
    return [
        _INPUTS[first].validate_python(rest) if type(first) is str else Act(first, _intent(rest))
        for first, *rest in msgpack.unpackb(data)
    ]


def pack_events(outcome: Outcome) -> bytes:
    """For an onlooker who sees the whole zone, and to whom only a new object enters."""
    created = [arrival.entrance for arrival in outcome.arrivals if arrival.origin.x < 0]
    values: list[Any] = []
    for events in (*outcome.events.values(), *created):
        values += events
    return pack(values)


def pack_snapshot(zone: Zone) -> bytes:
    return pack([*chain.from_iterable(map(Body.entrance, zone.objects.by_id.values()))])


def pulse(zone: Zone, outcome: Outcome) -> int:
    """Cheap enough for every tick. It notices a stray random number in the tick that drew it."""
    generator = zone.random.getstate()[1]
    results = outcome.private_events, outcome.changes, outcome.messages, outcome.crossings
    counts = zone.objects.next_id, zone.last_uid, zone.brains.awake, len(zone.engaged), *map(len, results)
    return zlib.crc32(pack((generator[0], generator[-1], counts)))


def _row(given: Input, world: World) -> tuple[Any, ...]:
    if isinstance(given, RunCommand) and not _reads_text(world, given.name):
        given = given._replace(text="")  # it may be something private, typed after the wrong command
    name = type(given).__name__
    return name, *_INPUTS[name].dump_python(given)


def _reads_text(world: World, command: str) -> bool:
    scripts = world.scripts.get(("command", command), ()) + world.scripts.get(("command", ""), ())
    return any(script.function.__code__.co_argcount > 1 for script in scripts)


def _intent(values: list[Any]) -> ZoneIntent:
    kind = _INTENTS[values[2]]
    intent: ZoneIntent = kind(**dict(zip(kind.model_fields, values, strict=True)))
    return intent
