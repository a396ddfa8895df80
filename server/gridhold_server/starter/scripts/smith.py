"""A crafting screen."""

from gridhold_server import Buttons, Hero, Items, NumberField, Panel, Progress, Text, Tile, listed, npc

RECIPES = {
    "potion": {"pelt": 1},
    "leather_armour": {"pelt": 3},
    "sword": {"dagger": 2, "keen_stone": 1},
    "hazel_bow": {"dagger": 1, "pelt": 2},
    "rowan_staff": {"dagger": 1, "elixir": 2},
    "chain_mail": {"leather_armour": 1, "pelt": 4, "keen_stone": 2},
}


def can_make(player: Hero, item: str, count: int = 1) -> bool:
    return all(player.has(part, each * count) for part, each in RECIPES[item].items())


def tile(player: Hero, item: str) -> Tile:
    needs = listed(
        Text("{item} {n}/{of}", item=player.title_of(part), n=player.count(part), of=each)
        for part, each in RECIPES[item].items()
    )
    return Tile(item, details=Text("You have: {items}", items=needs), enabled=can_make(player, item))


@npc
async def smith(player: Hero) -> None:
    remark = "Pelts, old blades, the baker's stones: what shall I make?"
    while True:
        wares = Items(tile(player, item) for item in RECIPES)
        amount, skill = NumberField("How many", least=1, most=10), Progress(player["forged"], 20, "Forged")
        answer = await player.show(Panel(remark, wares, amount, skill, Buttons("Goodbye")))
        if not answer.item:
            return
        count, remark = answer["How many"], "You have too little for that."
        if can_make(player, answer.item, count):
            for part, each in RECIPES[answer.item].items():
                player.take(part, each * count)
            player.give(answer.item, count)
            player["forged"] += count
            remark = "There. Anything else?"
