from gridhold_server import Cells, Monster, Text, brain

CRIES = (Text("Kneel, or lie with my court."), Text("Up, my court!"), Text("To me, all of you!"))


@brain
async def hollow_king(me: Monster, wake_radius: Cells = 5, courtier: str = "hollow_courtier") -> None:
    """A slow duellist, who calls his court as each third of his health goes, and from then on slams the ground.

    Until then he slams only whoever keeps their distance. Against a party, he heals.
    """
    while True:
        target = await me.search(every=0.5, within=wake_radius, in_sight=True)
        company = min(len(me.players_within(12)), 5)
        thirds_lost, cries = 3 * (me.max_hp - me.hp) // me.max_hp, me.memory.get("cries", 0)
        if cries <= thirds_lost:
            me.memory["cries"] = cries + 1
            me.say(CRIES[cries])
            if cries:
                me.summon(courtier, cries + company)
        renewals = me.memory.get("renewals", 0)
        if me.hp < me.max_hp / 2 and renewals < (company - 1) * 2:
            me.memory["renewals"] = renewals + 1
            me.say("So many? Then I shall need more dust.")
            await me.use("renew")
        elif me.is_ready("slam") and me.can_hit(target, "slam") and (cries > 1 or not me.can_hit(target)):
            await me.use("slam", at=target)
        elif me.can_hit(target):
            await me.attack(target)
        else:
            await me.approach(target)
