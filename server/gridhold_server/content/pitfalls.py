"""Numbers that are each valid, but together do not do what their author meant."""

from collections.abc import Iterable, Iterator, Mapping

from gridhold_server.content.manifest import MANIFEST, Manifest
from gridhold_server.content.problems import Problems
from gridhold_server.model.rules import Modifier, Rules, Stat
from gridhold_server.model.specs import HeroSpec, SkillSpec
from gridhold_server.model.world import Skill, World
from gridhold_shared.clock import TICKS_PER_SECOND, to_ticks


def beyond_limits(value: float, name: str, stat: Stat) -> str:
    """What is wrong with that value, if anything."""
    if stat.least <= value <= stat.most:
        return ""
    side, key, limit = ("over", "max", stat.most) if value > stat.most else ("under", "min", stat.least)
    is_percentage = stat.percent and stat.least <= value / 100 <= stat.most
    cure = f"For {value:g}%, write {value / 100:g}." if is_percentage else "Change it, or that limit under [stats]."
    return f"{value:.10g} is {side} the '{key}' of {name}, and would count as {limit:.10g}. {cure}"


def misdirection(spec: SkillSpec, rules: Rules) -> str:
    """What is wrong with whom a skill meets, if anything."""
    if spec.shape == "self" and not (spec.heal or spec.doses or spec.next):
        return "This skill does nothing. Give it 'effects' or 'heal'."
    if spec.is_friendly or spec.meets or spec.damage or not spec.doses:
        return ""
    effects = (rules.effects.get(dose.effect) for dose in spec.doses)
    if any(it is None or it.is_harmful or it.is_ambiguous for it in effects):
        return ""
    return (
        f"This gives '{spec.doses[0].effect}', which helps, to the enemy that it hits. "
        'Write shape = "self" or meets = "friends"; or, if that is meant, meets = "enemies".'
    )


def locks(skills: Iterable[Skill], rules: Rules) -> Iterator[str]:
    """A warning for each skill that, with its chance, holds a victim for as long as it takes to be ready again."""
    for skill in skills:
        for dose in () if skill.spec.is_friendly else skill.spec.doses:
            if (effect := rules.effects.get(dose.effect)) and "move" in effect.blocks:
                seconds = effect.seconds if dose.seconds is None else dose.seconds
                if to_ticks(seconds) * dose.chance >= skill.cooldown_ticks:
                    yield (
                        f"'{skill.name}' gives '{dose.effect}' for {seconds:g} s and is ready again after "
                        f"{skill.cooldown_ticks / TICKS_PER_SECOND:g} s, so its victim may never move again. "
                        f"Give the skill a 'cooldown' well over {seconds:g}, or the effect fewer 'seconds'."
                    )


def warn_of_heroes(world: World, manifest: Manifest, class_files: Mapping[str, str], problems: Problems) -> None:
    player = world.player
    if not (player.skills or player.classes or "skills" in manifest.player.model_fields_set):
        cure = "Under [player], list their 'skills' or the 'classes' on offer; or, if that is meant, write skills = []."
        problems.warn(MANIFEST, "player.skills", f"With inherit = false, players have no skill. {cure}")
    shared = list(_hero_pitfalls(player, world))
    for key, message in shared:
        problems.warn(MANIFEST, f"player.{key}", message)
    for name, hero in world.classes.items():
        for found in _hero_pitfalls(hero.spec, world):
            if found not in shared:
                problems.warn(class_files[name], *found)


def _hero_pitfalls(spec: HeroSpec, world: World) -> Iterator[tuple[str, str]]:
    """Each with its key."""
    says_growth = "mana_per_level" in spec.model_fields_set or "mana" in spec.per_level
    if spec.base["mana"] == 0 and spec.levels and not says_growth:
        gain = spec.mana_per_level
        yield "mana", f"Each level still adds {gain} mana. Write mana_per_level = 0, or {gain} if that is meant."
    skills = [world.skills[name] for name in spec.skills]
    yield from (("skills", message) for message in locks(skills, world.rules))
    for skill in skills:  # which grows by the later hits of combos
        if skill.spec.next and world.skills[skill.spec.next] not in skills:
            skills.append(world.skills[skill.spec.next])
    most = _most_mana(spec, world)
    for skill in skills:
        if skill.spec.cost > most:
            lack = f"'{skill.name}' costs {skill.spec.cost} mana, and this player can never have over {most:.10g}"
            yield "skills", f"{lack}. Raise 'mana', or lower the skill's 'cost'."


def _most_mana(spec: HeroSpec, world: World) -> float:
    """At the best level, with the best item in each slot and every effect that raises it."""
    items = [item.spec for item in world.items.values()]
    worn = sum(max([0, *(it.bonuses.get("mana", 0) for it in items if it.slot == slot)]) for slot in spec.slots)
    sources = [Modifier({"mana": worn + max(0, spec.growth["mana"]) * len(spec.levels)})]
    sources += (
        Modifier({"mana": max(0, it.stats.get("mana", 0))}, {"mana": max(1, it.times.get("mana", 1))}, it.stacks)
        for it in world.rules.effects.values()
    )
    return world.rules.derive(world.rules.base_stats(spec.base), sources)["mana"]


def warn_of_levels_out_of_reach(world: World, item_files: Mapping[str, str], problems: Problems) -> None:
    everyone: list[HeroSpec] = [world.player, *(hero.spec for hero in world.classes.values())]
    for name, item in world.items.items():
        requires = item.spec.requires
        top = 1 + max(len(it.levels) for it in [world.classes[it].spec for it in requires.classes] or everyone)
        if requires.level > top:
            cure = "Lower it, or add to 'levels' under [player] or in the class."
            problems.warn(item_files[name], "requires.level", f"Nobody can use this, as the top level is {top}. {cure}")
