from gridhold_server.host.social.rations import SPARE_JOBS_PER_SECOND, Rations
from gridhold_shared import requests
from gridhold_shared.errors import GridholdError


def count_rosters(store, monkeypatch):
    reads, roster = [], store.society.roster
    monkeypatch.setattr(store.society, "roster", lambda *given: reads.append(1) or roster(*given))
    return reads


def test_those_who_never_stop_share_one_budget_and_another_player_is_still_served(rig, monkeypatch):
    ann, *pests = (rig.join(f"guest{number}") for number in range(25))
    reads = count_rosters(rig.store, monkeypatch)
    for _ in range(28):
        before = len(reads)
        for pest in pests:
            pest.do(requests.Open, 0, screen="guild")
        rig.run(0.25)
    assert (len(reads) - before) * 4 <= SPARE_JOBS_PER_SECOND + len(pests)
    pests[0].do(requests.Open, 0, screen="guild")
    ann.command("guild create Owls", 0)
    ann.do(requests.Open, screen="guild")
    assert ann.mirror.panel.title == "Owls"


def test_a_change_to_a_guild_redraws_its_open_screens_in_turn(rig, monkeypatch):
    monkeypatch.setattr("gridhold_server.host.social.rations.MAX_WAITING", 8)
    ann, *others = members = [rig.join(f"guest{number}") for number in range(12)]
    ann.command("guild create Owls")
    leader = rig.store.accounts.find(ann.name).id
    for member in others:
        guild = rig.store.society.ties(leader).groups[0].id
        rig.store.groups.join_guild(rig.store.accounts.find(member.name).id, leader, guild, 100)
    rig.run(5)
    for member in members:
        member.do(requests.Open, 0.05, screen="guild")
    waiting, submit = [], rig.worker.submit
    rig.worker.submit = lambda *job, **how: waiting.append(rig.worker.waiting) or submit(*job, **how)
    ann.command("guild notice Hoot")
    assert max(waiting) < 8 and all("Hoot" in it.mirror.panel.parts[0].text for it in members)


def test_when_the_store_falls_behind_those_who_ask_least_are_refused_last(rig):
    ann, *pests = (rig.join(f"guest{number}") for number in range(13))
    rig.worker.stalled = True
    for _ in range(10):
        for pest in pests:
            pest.do(requests.Open, 0, screen="guild")
        rig.run(0.05)
    ann.command("guild create Owls", 0.1)
    assert all("overloaded" in pest.notices[-1] for pest in pests) and not ann.notices


def test_a_press_that_is_refused_does_nothing(rig, monkeypatch):
    ann = rig.join("ann")
    ann.do(requests.Open, screen="guild")
    panel, allowed, take = ann.mirror.panel, iter([True]), Rations.take

    def one_more(rations, presence):
        if not next(allowed, False):
            raise GridholdError("Too fast.")
        take(rations, presence)

    monkeypatch.setattr(Rations, "take", one_more)
    ann.do(requests.Press, panel=panel.number, action=panel.choices[0].action, values={"text": "Owls"})
    rig.run(1)
    assert (ann.notices, ann.mirror.guild) == (["Too fast."], None)
