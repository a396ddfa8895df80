from gridhold_server import Hero, Hit, damage, on_kill


@damage
def formula(hit: Hit) -> float:
    hit.critical = hit.chance(hit.attacker.stats["crit"])
    blow = hit.skill.damage + hit.attacker.stats["strength"]
    return max(1, blow * (2 if hit.critical else 1) - hit.victim.stats["defence"])


@on_kill("puncher")
async def count_kills(player: Hero) -> None:
    kills = player["kills"] = int(player["kills"]) + 1
    if kills % 10 == 0:
        player.give_gold(10)
        player.notify("Ten more. Here is your bounty.")
