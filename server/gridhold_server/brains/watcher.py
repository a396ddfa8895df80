from gridhold_server import Cells, Monster, Player, Seconds, brain


@brain
async def watcher(me: Monster, scan_range: Cells = 8, turn_every: Seconds = 2.0, search_time: Seconds = 3.0) -> None:
    """Sees only straight ahead, and goes to where it last saw someone."""

    def look() -> Player | None:
        if player := me.look(scan_range):
            me.memory["last_seen"] = player.cell
        return player

    while True:
        if me.target and me.provoked:  # an attacker gives themselves away
            if await me.chase(me.target):
                await me.attack(me.target)
        elif player := look():
            if me.can_hit(player):
                with me.until(lambda: not look()):
                    await me.attack(player)
            else:
                await me.approach(player)
        elif me.target:
            with me.until(lambda: me.provoked or look()) as found:
                await me.walk_to(me.memory.get("last_seen", me.cell))
                await me.walk(me.facing, seconds=search_time)
            if not found:
                me.give_up("lost sight of the target")
        else:
            with me.until(look):
                await me.wait(turn_every)
                me.turn(me.facing // 2 * 2 + 2)  # a quarter clockwise, and off any diagonal
