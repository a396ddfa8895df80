"""What players read about items, skills and effects."""

from collections.abc import Iterable, Mapping

from gridhold_server.model.rules import Rules
from gridhold_server.model.specs import Dose, EffectSpec, ItemSpec, SkillSpec


def describe_item(spec: ItemSpec, rules: Rules) -> str:
    numbers = {"attack": spec.attack, "defence": spec.defence, "health": spec.heal, "mana": spec.mana}
    gains = [f"+{amount} {what}" for what, amount in numbers.items() if amount and what not in spec.stats]
    gains += [rules.stats[name].shown(amount, "+") for name, amount in spec.stats.items() if name in rules.stats]
    return _joined(spec.description, gains, _describe_doses(spec.doses, rules, on_hit=bool(spec.slot)))


def describe_requirements(spec: ItemSpec, rules: Rules, class_titles: Mapping[str, str]) -> str:
    requires = spec.requires
    needs = [f"Level {requires.level}"] if requires.level > 1 else []
    needs += [" or ".join(class_titles.get(name, name) for name in requires.classes)] if requires.classes else []
    return ", ".join(
        needs + [rules.stats[name].shown(least) for name, least in requires.stats.items() if name in rules.stats]
    )


def describe_skill(spec: SkillSpec, rules: Rules) -> str:
    """Its damage is the base, to which stats add and of which a formula may make anything."""
    does = [f"{what} {amount}" for what, amount in (("Base damage", spec.damage), ("Heals", spec.heal)) if amount]
    return "\n".join(filter(None, (spec.description, ", ".join(does), *_describe_doses(spec.doses, rules))))


def describe_effect(spec: EffectSpec, rules: Rules) -> str:
    """The author's words, or else its numbers."""
    does = [
        f"{amount} {what}"
        for what, amount in (("damage a second", spec.damage), ("health a second", spec.heal))
        if amount
    ]
    does += [f"absorbs {spec.absorb}"] if spec.absorb else []
    does += [f"cannot {' or '.join(spec.blocks)}"] if spec.blocks else []
    does += [rules.stats[name].shown(amount, "+") for name, amount in spec.stats.items() if name in rules.stats]
    does += [f"{rules.stats[name].title} x{factor:g}" for name, factor in spec.times.items() if name in rules.stats]
    return spec.description or ", ".join(does)


def _joined(words: str, facts: list[str], lines: list[str]) -> str:
    listed = ", ".join(facts)
    return "\n".join(filter(None, (f"{words} ({listed})" if words and listed else words or listed, *lines)))


def _describe_doses(doses: Iterable[Dose], rules: Rules, *, on_hit: bool = False) -> list[str]:
    lines = []
    for dose in doses:
        if effect := rules.effects.get(dose.effect):
            chance = f"{dose.chance:.0%}: " if dose.chance < 1 else ""
            gives = f"{chance}{effect.title} for {dose.seconds or effect.seconds:g} s" + (" on a hit" if on_hit else "")
            # The effect's own description would not hold for other numbers.
            does = describe_effect(
                effect.changed(dose.changes | {"description": ""}) if dose.changes else effect, rules
            )
            lines.append(f"{gives}: {does}" if does else gives)
    return lines
