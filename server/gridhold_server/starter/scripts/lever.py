"""A lever on each side of a gate. Both have one name, so they move together."""

from gridhold_server import Hero, chest


@chest
async def lever(player: Hero) -> None:
    here, gate = player.here, player.object.data["opens"]
    if here.object(gate).is_open:
        here.close(gate)
        here.close("lever")
        player.notify("The gate crashes down.")
    else:
        here.open(gate)
        here.open("lever")
        player.notify("Chains rattle, and the gate rises.")
