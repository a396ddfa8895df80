"""A small world to trade in."""

FILES = {
    "world.toml": """
        id = "test"
        start = "room"
        [player]
        bag_size = 4
        [zones.room.marks]
        p = { class = "portal", zone = "yard" }
    """,
    "maps/room.txt": "...........\np@.........\n...........",
    "maps/yard.txt": ".@.",
    "items/berry.toml": 'stack = 5\nsprite = "potion"\neffects = [{ name = "glad", seconds = 1 }]',
    "effects/glad.toml": "stats = { defence = 1 }",
    "items/token.toml": 'tradeable = false\nsprite = "potion"',
    **{f"items/gem{number}.toml": 'sprite = "potion"' for number in range(11)},
    "scripts/town.py": """
        from gridhold_server import command

        @command
        async def vault(player):
            await player.bank()

        @command
        async def store(player):
            await player.shop("sword")

        @command
        async def ouch(player):
            player.hurt(1)

        @command
        async def perish(player):
            player.hurt(10_000)
    """,
}


def begin(one, other):
    one.command(f"trade {other.name}")
    other.command(f"trade {one.name}")
