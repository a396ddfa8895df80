from gridhold_server import Cells, Monster, Speed, brain


@brain
async def warden(
    me: Monster, wake_radius: Cells = 7, minion: str = "wisp", minions: int = 2, rage_speed: Speed = 4
) -> None:
    """A boss in three phases: it duels, then summons and slams, and at last rages. Against a party, it heals."""

    def phase_by_health() -> int:
        return 1 if me.hp > me.max_hp * 2 / 3 else 2 if me.hp > me.max_hp / 3 else 3

    while True:
        target = await me.search(every=0.5, within=wake_radius, in_sight=True)

        # The phase is in memory, because the brain starts again whenever its target changes.
        phase = phase_by_health()
        if phase > me.memory.get("phase", 0):
            me.memory["phase"] = phase
            me.say(["Who disturbs my keep?", "Rise, my lights!", "The keep will bury you!"][phase - 1])
            if phase > 1:
                me.summon(minion, minions * (phase - 1))
            await me.wait(0.8)

        speed = rage_speed if phase == 3 else me.speed
        renewals, companions = me.memory.get("renewals", 0), len(me.players_within(12)) - 1
        if me.hp < me.max_hp / 2 and renewals < min(companions, 5) * 2:
            me.memory["renewals"] = renewals + 1
            await me.use("renew")
        elif phase > 1 and me.is_ready("slam") and me.can_hit(target, "slam"):
            await me.use("slam", at=me.random.choice(me.players_within(9) or [target]) if phase == 3 else target)
        elif me.can_hit(target):
            await me.attack(target)
        else:
            await me.approach(target, speed=speed)
