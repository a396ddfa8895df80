import asyncio
from functools import partial

from gridhold_server.net.turns import TURNS_AT_A_TIME, Turns


async def test_turns_are_taken_in_order_and_a_few_at_a_time():
    turns, taken, counts = Turns(), [], []
    for number in range(3 * TURNS_AT_A_TIME):
        turns.wait(partial(taken.append, number))
    for _ in range(3):
        await asyncio.sleep(0)
        counts.append(len(taken) / TURNS_AT_A_TIME)
    assert counts == [1, 2, 3] and taken == sorted(taken)
