"""What a random player presses and types in a panel: mostly what it offers, and now and then what it does not."""

from random import Random
from typing import Any

from gridhold_shared.panels import Field, Panel, TextField
from gridhold_shared.trading import AMOUNT, OFFER, TradeView

TEXTS = ("", "Ann", "홍길동", "{0} {name} %s", " a\n\x1b[31m\u202eb ", "0", "뷁" * 200)


def random_press(random: Random, panel: Panel) -> dict[str, Any]:
    """The keys of a Press. It favours the first choice, which is how a quest goes on."""
    choice = random.choice((panel.choices[0], random.choice(panel.choices))) if panel.choices else None
    values = {field.name: _entry(random, field) for field in panel.fields}
    return {"panel": panel.number, "action": choice and choice.action, "values": values or None}


def trading_press(random: Random, panel: Panel, trade: TradeView, gold: int) -> dict[str, Any]:
    """One that mostly leads to a trade."""
    roll = random.random()
    if roll < 0.15:
        return random_press(random, panel)
    if trade.acceptance and (roll < 0.6 or trade.theirs.accepted):
        return {"panel": panel.number, "action": trade.acceptance}
    kind = random.choice([*trade.spare, ""] if gold or not trade.spare else [*trade.spare])
    amount = random.randint(1, trade.spare[kind] or gold // 2 + 1)
    return {"panel": panel.number, "action": f"{OFFER} {kind}".strip(), "values": {AMOUNT: amount}}


def _entry(random: Random, field: Field) -> str | int:
    is_wrong = random.random() < 0.05
    if isinstance(field, TextField):
        return 7 if is_wrong else random.choice(TEXTS)[: field.most]
    if is_wrong:
        return random.choice((field.least - 1, field.most + 1, "many"))
    if field.if_empty and random.random() < 0.5:
        return ""
    return random.choice((field.least, field.most, random.randint(field.least, min(field.most, field.least + 5))))
