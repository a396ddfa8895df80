"""Commands of the simulation's own for parts of the script API that a world may use seldom, or far from its start."""

from dataclasses import replace

from gridhold_server.model.declarations import Script
from gridhold_server.model.specs import ItemSpec
from gridhold_server.model.world import UNKNOWN_ITEM_LOOK, ItemKind, World
from gridhold_server.sim.api import parts
from gridhold_server.sim.api.hero import Hero

SHOP_COMMAND = "simulated_shop"
ERRAND_COMMAND = "simulated_errand"
WARE = "simulated_ware"  # which only a shop makes or destroys
PRICE = 9973  # of nothing else
FARE = 5


def with_errands(world: World) -> World:
    async def simulated_errand(player: Hero) -> None:
        errand = player.random.choice((_fill_in_a_form, _pay_for_a_journey, _be_changed))
        await errand(player, world)

    own = {SHOP_COMMAND: simulated_shop, ERRAND_COMMAND: simulated_errand}
    scripts = {("command", name): (Script(function, "command", name),) for name, function in own.items()}
    ware = ItemKind(WARE, "Ware", UNKNOWN_ITEM_LOOK, ItemSpec(price=PRICE, stack=2))
    return replace(world, scripts={**world.scripts, **scripts}, items={**world.items, WARE: ware})


async def simulated_shop(player: Hero) -> None:
    player.give_gold(PRICE * player.random.randrange(3))
    await player.shop(WARE)


async def _fill_in_a_form(player: Hero, world: World) -> None:
    """Whatever is pressed and typed, the script is given only what it offered."""
    held = dict([*player.bag.items()][:20])
    panel = parts.Panel(
        parts.Table([(it.name, it.hp) for it in player.party], columns=("Name", "Health"), numbered=True),
        parts.Progress(player.hp, player.max_hp),
        parts.Items(held),
        parts.TextField("Word", most=5),
        parts.NumberField("Number", least=-3, most=9),
        parts.Buttons("Yes", parts.Button("No", enabled=False)),
    )
    answer = await player.show(panel)
    number = await player.ask_number("How many?", least=2, most=4)
    is_offered = answer.item in held if answer.item else answer.pressed == "Yes"
    if not (is_offered and len(answer["Word"]) <= 5 and -3 <= answer["Number"] <= 9 and 2 <= number <= 4):
        raise ValueError(f"a panel gave {answer!r} and {number}, which it did not offer")


async def _pay_for_a_journey(player: Hero, world: World) -> None:
    player.give_gold(FARE)
    await player.wait(0.2)
    if player.take_gold(FARE):
        copied = [name for name, plan in world.zones.items() if plan.instance]  # which may refuse them
        player.travel(player.random.choice([*world.zones, *copied * 3]))


async def _be_changed(player: Hero, world: World) -> None:
    random = player.random
    if world.sounds:
        player.play(random.choice([*world.sounds]))
    if effects := player.effects:
        player.cure(random.choice(effects))
    if friendly := [name for name, it in world.skills.items() if it.spec.is_friendly and player.knows(name)]:
        player.forget(random.choice(friendly))
    if looks := (world.classes[player.class_name].spec if player.class_name else world.player).looks:
        player.set_look(random.choice(looks))
    if random.random() < 0.3:
        player.dismiss()
    player.hurt(random.choice((1, 1, 1, player.max_hp)))
    player.here.announce("Someone has changed.")
