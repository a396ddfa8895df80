"""What each class learns as it grows."""

from gridhold_server import Hero, on_join, on_level

MASTERY_LEVEL = 4
MASTERIES = {"knight": "sweeping_blow", "ranger": "arrow_storm", "mystic": "falling_star"}


def teach_mastery(player: Hero) -> None:
    if player.class_name in MASTERIES and player.level >= MASTERY_LEVEL:
        player.learn(MASTERIES[player.class_name])


@on_level(MASTERY_LEVEL)
async def master(player: Hero) -> None:
    teach_mastery(player)


@on_join
async def catch_up(player: Hero) -> None:
    """For those who chose their class after that level."""
    teach_mastery(player)
