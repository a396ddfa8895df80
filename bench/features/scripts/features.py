from gridhold_server import Buttons, Here, Hero, NumberField, Panel, Text, TextField, command, every, on_kill

HOME = "plaza"  # add_features names the workload's own zone here


@every(seconds=5)
async def ring(here: Here) -> None:
    here["bells"] += 1
    if len(here.monsters("ghoul")) < 3:
        here.spawn("ghoul")


@command
async def inn(player: Hero) -> None:
    """Takes you to the inn, with something to trade."""
    player.give("potion")
    player.give_gold(10)
    player.notify("To the inn.")
    player.travel(HOME, "inn")


@command
async def delve(player: Hero) -> None:
    """Takes you to your party's crypt."""
    player.give_gold(10)
    player.travel("crypt")


@on_kill("ghoul")
async def slain(player: Hero) -> None:
    player.notify("A ghoul falls.")


@command
async def form(player: Hero) -> None:
    """Asks for typed answers."""
    answer = await player.show(Panel(TextField("Motto"), NumberField("Age", most=99), Buttons("Sign")))
    player["motto"] = answer["Motto"]
    player.notify(Text("Signed: {motto}", motto=answer["Motto"]))


@command
async def bank(player: Hero) -> None:
    """Opens your bank."""
    await player.bank()
