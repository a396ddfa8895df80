from gridhold_server.host.process import memory

CROWD = memory.FEW_PLAYERS + 1


def test_a_sweep_waits_for_a_crowd_to_leave_but_not_for_ever(monkeypatch):
    sweeper, sweeps = memory.Sweeper(), []
    monkeypatch.setattr(memory, "sweep", lambda: sweeps.append(1))
    monkeypatch.setattr(memory.gc, "freeze", lambda: None)

    def swept(players, has_new_garbage):
        sweeps.clear()
        sweeper.tick(players, has_new_garbage=has_new_garbage)
        return bool(sweeps)

    assert [swept(1, False), swept(1, True), swept(1, False)] == [False, True, False]
    assert [swept(CROWD, True), swept(CROWD, False), swept(1, False)] == [False, False, True]
    assert [swept(CROWD, True) for _ in range(memory.MAX_PUT_OFF + 1)] == [False] * memory.MAX_PUT_OFF + [True]
