"""What an item is, what it asks of its user, and how it compares with what they wear."""

from gridhold_client.window.ui.canvas import Line
from gridhold_client.window.ui.palette import DIM, GOLD, GREEN, ORANGE, PAPER, SALMON
from gridhold_shared.language import Text
from gridhold_shared.messages import Belongings, KindInfo, Scene, StatInfo


def item_kind(name: str, scene: Scene) -> KindInfo:
    for kind in scene.kinds:
        if kind.name == name and kind.category == "item":
            return kind
    unknown = Text("This world no longer has such an item.")
    return KindInfo(name=name, title=name, category="item", sprite="item", description=unknown)


def slot_title(scene: Scene, slot: str) -> str:
    return scene.slot_titles.get(slot, slot)


def stat_words(scene: Scene, name: str, value: float, *, signed: bool = False) -> tuple[str, str]:
    """Its title, and its value as the world wants it shown."""
    info = scene.stats.get(name) or StatInfo(title=name.capitalize())
    number = f"{value * (100 if info.percent else 1):{'+' if signed else ''},.3f}".rstrip("0").rstrip(".")
    return info.title, number + "%" * info.percent


def item_tooltip(kind: KindInfo, scene: Scene, owned: Belongings, *, count: int = 1, worn: bool = False) -> list[Line]:
    title = f"{kind.title} ×{count:,}" if count > 1 else kind.title
    return [(title, GOLD), *item_details(kind, scene, owned, worn=worn)]


def item_details(kind: KindInfo, scene: Scene, owned: Belongings, *, worn: bool = False) -> list[Line]:
    met = worn or is_allowed(kind, owned)
    needs = (
        (Text("Requirement met: {needs}", needs=kind.requires), DIM)
        if met
        else (Text("Needs {needs}", needs=kind.requires), ORANGE)
    )
    against = (
        [(Text("Worn: {slot}", slot=slot_title(scene, kind.slot or "")), DIM)]
        if worn
        else comparison(kind, scene, owned)
    )
    return [line for line in ((kind.description, PAPER), *[needs] * bool(kind.requires), *against) if line[0]]


def is_allowed(kind: KindInfo, owned: Belongings) -> bool:
    """Whether the player is known to have all that an item asks."""
    if not (needs := kind.needs):
        return not kind.requires
    return (
        owned.level >= needs.level
        and (not needs.classes or owned.class_name in needs.classes)
        and all(owned.stats.get(name, 0) >= least for name, least in needs.stats)
    )


def comparison(kind: KindInfo, scene: Scene, owned: Belongings) -> list[Line]:
    """With what it would replace: the first item in its slot, if that is full."""
    if not kind.slot:
        return []
    slot = slot_title(scene, kind.slot)
    if owned.slots and kind.slot not in owned.slots:
        return [(Text("You have no {slot} slot.", slot=slot), SALMON)]
    worn = [item for item in owned.bag if item.slot == kind.slot]
    rival = item_kind(worn[0].kind, scene) if len(worn) >= max(owned.slots.count(kind.slot), 1) else None
    if rival and rival.name == kind.name:
        return [(Text("You are wearing one."), DIM)]
    new, old = dict(kind.stats), dict(rival.stats if rival else ())
    changes: list[Line] = []
    for name in new | old:
        if change := round(new.get(name, 0) - old.get(name, 0), 6):
            words = " ".join(stat_words(scene, name, change, signed=True))
            changes.append((f"▲ {words}", GREEN) if change > 0 else (f"▼ {words}", SALMON))
    if rival:
        return [
            (
                Text("Instead of {item}:", item=rival.title)
                if changes
                else Text("The same stats as {item}.", item=rival.title),
                DIM,
            ),
            *changes,
        ]
    return [
        (
            Text("In your free {slot} slot:", slot=slot) if changes else Text("Your {slot} slot is free.", slot=slot),
            DIM,
        ),
        *changes,
    ]
