"""What players read about items, skills and effects."""

from collections.abc import Iterable, Mapping

from gridhold_server.model.rules import Rules
from gridhold_server.model.specs import Dose, EffectSpec, ItemSpec, SkillSpec
from gridhold_shared.language import Text, joined, listed

_ACTIONS = {"move": Text("move"), "attack": Text("attack"), "cast": Text("cast"), "use": Text("use")}


def describe_item(spec: ItemSpec, rules: Rules) -> str:
    numbers = {
        "attack": spec.attack and Text("+{n} attack", n=spec.attack),
        "defence": spec.defence and Text("+{n} defence", n=spec.defence),
        "health": spec.heal and Text("+{n} health", n=spec.heal),
        "mana": spec.mana and Text("+{n} mana", n=spec.mana),
    }
    gains: list[str] = [gain for what, gain in numbers.items() if gain and what not in spec.stats]
    gains += [rules.stats[name].shown(amount, "+") for name, amount in spec.stats.items() if name in rules.stats]
    words, facts = Text(spec.description), listed(gains)
    first = Text("{words} ({facts})", words=words, facts=facts) if words and facts else words or facts
    return joined([first, *_describe_doses(spec.doses, rules, on_hit=bool(spec.slot))], "\n")


def describe_requirements(spec: ItemSpec, rules: Rules, class_titles: Mapping[str, str]) -> str:
    requires = spec.requires
    needs: list[str] = [Text("Level {n}", n=requires.level)] if requires.level > 1 else []
    needs += [_either([Text(class_titles.get(name, name)) for name in requires.classes])] if requires.classes else []
    return listed(
        needs + [rules.stats[name].shown(least) for name, least in requires.stats.items() if name in rules.stats]
    )


def describe_skill(spec: SkillSpec, rules: Rules) -> str:
    """Its damage is the base, to which stats add and of which a formula may make anything."""
    does = [Text("Base damage {n}", n=spec.damage)] if spec.damage else []
    does += [Text("Heals {n}", n=spec.heal)] if spec.heal else []
    return joined([Text(spec.description), listed(does), *_describe_doses(spec.doses, rules)], "\n")


def describe_effect(spec: EffectSpec, rules: Rules) -> str:
    """The author's words, or else its numbers."""
    does: list[str] = [Text("{n} damage a second", n=spec.damage)] if spec.damage else []
    does += [Text("{n} health a second", n=spec.heal)] if spec.heal else []
    does += [Text("absorbs {n}", n=spec.absorb)] if spec.absorb else []
    does += [Text("cannot {act}", act=_either([_ACTIONS[it] for it in spec.blocks]))] if spec.blocks else []
    does += [rules.stats[name].shown(amount, "+") for name, amount in spec.stats.items() if name in rules.stats]
    does += [joined([Text(rules.stats[it].title), f"x{by:g}"]) for it, by in spec.times.items() if it in rules.stats]
    return Text(spec.description) or listed(does)


def _either(words: list[Text]) -> Text:
    return words[0] if len(words) == 1 else Text("{one} or {other}", one=words[0], other=_either(words[1:]))


def _describe_doses(doses: Iterable[Dose], rules: Rules, *, on_hit: bool = False) -> list[str]:
    lines: list[str] = []
    for dose in doses:
        if effect := rules.effects.get(dose.effect):
            title, seconds = Text(effect.title), dose.seconds or effect.seconds
            if on_hit:
                gives = Text("{effect} for {seconds:g} s on a hit", effect=title, seconds=seconds)
            else:
                gives = Text("{effect} for {seconds:g} s", effect=title, seconds=seconds)
            # The effect's own description would not hold for other numbers.
            does = describe_effect(
                effect.changed(dose.changes | {"description": ""}) if dose.changes else effect, rules
            )
            lines.append(joined([f"{dose.chance:.0%}" if dose.chance < 1 else "", gives, does], ": "))
    return lines
