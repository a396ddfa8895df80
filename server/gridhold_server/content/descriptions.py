"""What players read about items, skills and effects."""

from collections.abc import Mapping

from gridhold_server.model.rules import Rules
from gridhold_server.model.specs import DoseSpec, EffectSpec, ItemSpec, SkillSpec


def describe_item(spec: ItemSpec, rules: Rules) -> str:
    numbers = {"attack": spec.attack, "defence": spec.defence, "health": spec.heal, "mana": spec.mana}
    gains = [f"+{amount} {what}" for what, amount in numbers.items() if amount and what not in spec.stats]
    gains += [rules.stats[name].shown(amount, "+") for name, amount in spec.stats.items() if name in rules.stats]
    gains += [
        _describe_dose(dose, rules, on_hit=bool(spec.slot)) for dose in spec.effects if dose.name in rules.effects
    ]
    return _joined(spec.description, gains)


def describe_requirements(spec: ItemSpec, rules: Rules, class_titles: Mapping[str, str]) -> str:
    requires = spec.requires
    needs = [f"Level {requires.level}"] if requires.level > 1 else []
    needs += [" or ".join(class_titles.get(name, name) for name in requires.classes)] if requires.classes else []
    return ", ".join(
        needs + [rules.stats[name].shown(least) for name, least in requires.stats.items() if name in rules.stats]
    )


def describe_skill(spec: SkillSpec, rules: Rules) -> str:
    """Without its damage, which a formula may make anything."""
    does = [f"heals {spec.heal}"] if spec.heal else []
    doses = (DoseSpec(name=dose.effect, seconds=dose.seconds, chance=dose.chance) for dose in spec.doses)
    return _joined(spec.description, does + [_describe_dose(it, rules) for it in doses if it.name in rules.effects])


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


def _joined(words: str, facts: list[str]) -> str:
    listed = ", ".join(facts)
    return f"{words} ({listed})" if words and listed else words or listed


def _describe_dose(dose: DoseSpec, rules: Rules, *, on_hit: bool = False) -> str:
    effect = rules.effects[dose.name]
    chance = f"{dose.chance:.0%}: " if dose.chance < 1 else ""
    return f"{chance}{effect.title} for {dose.seconds or effect.seconds:g} s" + (" on a hit" if on_hit else "")
