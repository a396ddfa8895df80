"""Commands of the simulation's own, since a minute of random play would earn little, and might find no bank."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gridhold_server.model.declarations import Script
from gridhold_server.model.world import World
from gridhold_server.sim.api.hero import Hero

GIFT_COMMAND = "simulated_gift"
BANK_COMMAND = "simulated_bank"
ROOMY_BAR = 5  # skills. With more, none is given, so that the world's own scripts still find room


def with_gifts(world: World) -> World:
    """It gives no key or quest item, which scripts may expect in a certain order."""
    usable = {name: it.spec for name, it in world.items.items() if it.spec.slot or it.spec.effects or it.spec.stack > 1}
    friendly = [name for name, skill in world.skills.items() if skill.spec.is_friendly]
    pets = pet_kinds(world)

    async def simulated_gift(player: Hero) -> None:
        random, has_room = player.random, sum(map(player.knows, world.skills)) < ROOMY_BAR
        sorts: list[list[Callable[[], object]]] = [
            [partial(player.give, it, usable[it].stack + 1) for it in usable if not player.has(it)],
            [partial(player.summon, kind) for kind in pets],
            [partial(player.apply, effect, seconds=random.uniform(0.1, 6)) for effect in world.rules.effects],
            [partial(player.set_class, name) for name in world.classes if player.class_name],
            [partial(player.learn, it) for it in friendly if has_room],
            [partial(player.give_xp, 25), partial(player.give_gold, 25)],
        ]
        for gifts in sorts:
            if gifts and random.random() < 0.5:
                random.choice(gifts)()

    own = {GIFT_COMMAND: simulated_gift, BANK_COMMAND: simulated_bank}
    scripts = {("command", name): (Script(function, "command", name),) for name, function in own.items()}
    return replace(world, scripts={**world.scripts, **scripts})


async def simulated_bank(player: Hero) -> None:
    await player.bank(greeting=await player.ask_text("How shall I greet you?"))


def pet_kinds(world: World) -> list[str]:
    """Its companions, and what its scripts summon by name. Another monster's brain may not be meant for a pet."""
    code = b"\n".join(text for path, text in world.files.items() if path.lower().startswith("scripts/"))
    named = {name.decode(errors="replace").lower() for name in re.findall(rb"""\.summon\(\s*["'](.+?)["']""", code)}
    return [name for name, it in world.monsters.items() if name in named or (it.brain and it.brain.name == "companion")]
