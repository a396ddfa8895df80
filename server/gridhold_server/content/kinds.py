"""Skills, items and monsters, from their files to what the simulation uses."""

from dataclasses import replace

from gridhold_server.content.catalogue import Catalogue, title_of
from gridhold_server.content.definitions import Definitions, extend
from gridhold_server.content.descriptions import describe_item, describe_requirements, describe_skill
from gridhold_server.content.folder import INHERITED, Folder
from gridhold_server.content.needs import NeedsReader
from gridhold_server.content.parameters import BrainParameters
from gridhold_server.content.pitfalls import locks, misdirection
from gridhold_server.content.problems import Problems
from gridhold_server.content.rulebook import Rulebook
from gridhold_server.content.tables import Table, merge, toml_text, validate
from gridhold_server.model.declarations import Brain
from gridhold_server.model.rules import BYSTANDERS
from gridhold_server.model.specs import BrainedSpec, ItemSpec, MonsterSpec, SkillSpec
from gridhold_server.model.world import ActorKind, ItemKind, Reward, Skill, actor_kind
from gridhold_shared.clock import TICK_MS, to_ticks
from gridhold_shared.messages import KindInfo, Needs, SkillInfo

MAX_LOOT_PILES = 20  # from one entry


class Kinds:
    def __init__(
        self,
        folders: list[Folder],
        catalogue: Catalogue,
        rulebook: Rulebook,
        brains: dict[str, Brain],
        code_loaded: bool,
    ) -> None:
        self._catalogue, self._problems, self._brains = catalogue, catalogue.problems, brains
        self._code_loaded = code_loaded  # if not, a missing brain is probably in the file that failed
        self._parameters, self._needs = BrainParameters(self._problems), NeedsReader()
        self._rulebook, self.rules = rulebook, rulebook.rules
        self._class_titles = {name: spec.title or title_of(name) for name, _, spec in rulebook.class_files}
        self.skill_files = Definitions(SkillSpec, "skill", folders, catalogue)
        self.item_files = Definitions(ItemSpec, "item", folders, catalogue)
        self.monster_files = Definitions(MonsterSpec, "monster", folders, catalogue)
        self._earlier_hits = {spec.next: name for name, _, spec in self.skill_files if spec.next}
        self.skills = {name: self._skill(name, spec, file, "") for name, file, spec in self.skill_files}
        for definitions in (self.skill_files, self.item_files):
            for name, file, spec in definitions:
                _warn_of_idle_keys(spec, definitions.sources[name].table or {}, self._problems, file, "")
        self.items = {name: self._item(name, spec, file) for name, file, spec in self.item_files}
        built = {name: self._monster(name, spec, file, "") for name, file, spec in self.monster_files}
        self.monsters = {name: kind for name, kind in built.items() if kind}
        self._problems.drop_inherited(self.skill_files.parents | self.item_files.parents | self.monster_files.parents)

    def variant(self, name: str, changes: Table, file: str, key: str) -> ActorKind | None:
        """A kind with some of its numbers changed by a spawn."""
        if not changes or name not in self.monsters:
            return self.monsters.get(name)
        before = [(listed, len(listed)) for listed in (self._problems.errors, self._problems.warnings)]
        spec = validate(MonsterSpec, extend(self.monster_files.tables[name], changes), self._problems, file, key)
        kind = self._monster(name, spec, file, f"{key}.") if spec else None
        for listed, known in before:
            inherited = {(f"{key}.{it.key}", it.message) for it in listed[:known]}
            listed[known:] = [it for it in listed[known:] if (it.key, it.message) not in inherited]
        return kind

    def _skill(self, name: str, spec: SkillSpec, file: str, prefix: str) -> Skill:
        catalogue, projectile = self._catalogue, 0
        self._rulebook.check("effect", (dose.name for dose in spec.effects), file, f"{prefix}effects")
        self._rulebook.note_tags(spec.tags, file, f"{prefix}tags")
        if (mistake := misdirection(spec, self.rules)) and not file.startswith(INHERITED):
            self._problems.warn(file, f"{prefix}effects", mistake)
        if spec.next:
            self.skill_files.knows(spec.next, file, f"{prefix}next")
        if spec.shape in ("line", "shot"):
            sprite = catalogue.sprite(spec.projectile, file, f"{prefix}projectile")
            projectile = catalogue.look(
                KindInfo(name=sprite, title=title_of(sprite), category="projectile", sprite=sprite)
            )
        windup_ticks = to_ticks(spec.windup)
        cooldown_ticks = max(to_ticks(spec.cooldown), windup_ticks + 1)
        info = SkillInfo(
            name=name,
            title=spec.title or title_of(name),
            shape=spec.shape,
            icon=catalogue.sprite(spec.icon, file, f"{prefix}icon"),
            range=spec.range,
            radius=spec.radius if spec.shape == "area" else 0,
            cost=spec.cost,
            windup_ms=windup_ticks * TICK_MS,
            cooldown_ms=cooldown_ticks * TICK_MS,
            bar_name=self._first_hit(name),
            friendly=spec.is_friendly,
            sound=catalogue.sound(spec.sound, file, f"{prefix}sound"),
            description=describe_skill(spec, self.rules),
        )
        return Skill(name, catalogue.skill(info), spec, windup_ticks, cooldown_ticks, projectile)

    def _first_hit(self, name: str) -> str:
        chain = [name]
        while (earlier := self._earlier_hits.get(chain[-1])) and earlier not in chain:
            chain.append(earlier)
        return min(chain) if earlier else chain[-1]

    def _item(self, name: str, spec: ItemSpec, file: str) -> ItemKind:
        title, sprite = spec.title or title_of(name), self._catalogue.sprite(spec.sprite or "item", file, "sprite")
        check = self._rulebook.check
        if spec.slot and not file.startswith(INHERITED):  # in a world with other slots, the starter's cannot be worn
            check("slot", [spec.slot], file, "slot")
        if spec.worn:
            self._catalogue.outfit(spec.worn, file, "worn", worn=True)
        if spec.worn and not spec.slot:
            self._problems.error(file, "worn", 'Only an item with a slot can be worn. Add such as slot = "armour".')
        if spec.worn_order and not spec.worn:
            self._problems.error(file, "worn_order", 'This orders a worn sprite. Name one, as in worn = "mail_worn".')
        check("stat", spec.stats, file, "stats")
        check("stat", spec.requires.stats, file, "requires.stats")
        check("class", spec.requires.classes, file, "requires.classes")
        check("effect", (dose.name for dose in spec.effects), file, "effects")
        for dose in spec.effects if spec.slot else ():
            if (effect := self.rules.effects.get(dose.name)) and effect.is_ambiguous:
                cure = f"Write harmful = true in the file of '{dose.name}' for the victim, or false for the wearer."
                self._problems.warn(file, "effects", f"It is not clear who should get this. {cure}")
        asked = spec.requires
        needs = Needs(level=asked.level, classes=tuple(asked.classes), stats=tuple(asked.stats.items()))
        info = KindInfo(
            name=name,
            title=title,
            category="item",
            sprite=sprite,
            slot=spec.slot,
            description=describe_item(spec, self.rules),
            stats=tuple(spec.bonuses.items()) if spec.slot else (),
            stack=spec.stack,
            requires=describe_requirements(spec, self.rules, self._class_titles),
            needs=None if needs == Needs() else needs,
        )
        return ItemKind(name, title, self._catalogue.look(info), spec)

    def _monster(self, name: str, spec: MonsterSpec, file: str, prefix: str) -> ActorKind | None:
        catalogue = self._catalogue
        for number, loot in enumerate(spec.loot, 1):
            self.item_files.knows(loot.item, file, f"{prefix}loot[{number}].item")
            if (item := self.items.get(loot.item)) and loot.count > (most := MAX_LOOT_PILES * item.spec.stack):
                message = f"It can be at most {most}, which is {MAX_LOOT_PILES} piles. Give the item a larger 'stack'."
                self._problems.error(file, f"{prefix}loot[{number}].count", message)
        for ally in spec.allies:
            self.monster_files.knows(ally, file, f"{prefix}allies")
        skills = self._tuned_skills(spec, file, prefix)
        for lock in locks(skills.values(), self.rules):
            self._problems.warn(file, f"{prefix}skills", lock)
        sprite = catalogue.sprite(spec.sprite or "monster", file, f"{prefix}sprite")
        self._rulebook.check("side", [spec.side], file, f"{prefix}side")
        reward = Reward(spec.xp, spec.gold, spec.loot)
        kind = self._brained(name, spec, spec.side, file, prefix)
        if kind is None or kind.brain is None:
            return None
        self._warn_of_missing_skills(spec, kind.brain, {**kind.params}, file, f"{prefix}skills")
        info = KindInfo(
            name=name, title=spec.title or title_of(name), category="monster", sprite=sprite,
            max_hp=int(kind.stats["hp"]), boss=spec.boss, side=spec.side,
            music=catalogue.sound(spec.music, file, f"{prefix}music"),
        )  # fmt: skip
        look = catalogue.look(info)
        return replace(kind, look=look, skills=skills, help_radius=spec.help_radius, allies=spec.allies, reward=reward)

    def npc(self, name: str, spec: BrainedSpec, file: str, prefix: str) -> ActorKind | None:
        if spec.brain:
            return self._brained(name, spec, BYSTANDERS, file, prefix)
        return actor_kind(name, 0, BYSTANDERS, spec, self.rules)

    def _brained(self, name: str, spec: BrainedSpec, side: str, file: str, prefix: str) -> ActorKind | None:
        """With no look yet."""
        self._rulebook.check_actor(spec, file, prefix)
        if spec.brain not in self._brains:
            if self._code_loaded:
                cure = " One of your own is an async function in brains/, with @brain above it."
                self._catalogue.check(spec.brain, self._brains, "brain", file, f"{prefix}brain", cure)
            return None
        brain = self._brains[spec.brain]
        params = self._parameters.of(brain, spec, file, prefix)
        if params is None:
            return None
        diagonals = (spec.directions or brain.directions) == 8
        return actor_kind(
            name, 0, side, spec, self.rules, brain=brain, params=params, diagonals=diagonals, leash=spec.leash
        )

    def reads_route(self, kind: ActorKind) -> bool:
        return kind.brain is not None and self._needs.read(kind.brain, kind.params).reads_route

    def _warn_of_missing_skills(self, spec: MonsterSpec, brain: Brain, params: Table, file: str, key: str) -> None:
        needs = self._needs.read(brain, params)
        if lacking := sorted(needs.skills - set(spec.skills)):
            lack = f"uses '{lacking[0]}', which this monster lacks"
        elif needs.any_skill and not spec.skills and self.rules.enemies.get(spec.side):
            attacks = [name for name, skill in self.skills.items() if skill.spec.damage]
            lack = "attacks, and this monster has no skill"
            lacking = ["punch"] if "punch" in attacks or not attacks else attacks[:1]
        else:
            return
        cure = f"Write skills = [{', '.join(map(toml_text, spec.skills + lacking))}]"
        cure += "".join(f", and make skills/{name}.toml" for name in lacking if name not in self.skill_files.sources)
        self._problems.warn(file, key, f"The brain '{brain.name}' {lack}, so it will fail. {cure}.")

    def _tuned_skills(self, spec: MonsterSpec, file: str, prefix: str) -> dict[str, Skill]:
        known = (name for name in spec.skills if self.skill_files.knows(name, file, f"{prefix}skills"))
        skills = {name: self.skills[name] for name in known if name in self.skills}
        for name, changes in spec.skill.items():
            key = f"{prefix}skill.{name}"
            if (
                self._catalogue.check(name, spec.skills, "entry in this monster's 'skills' for", file, key)
                and name in skills
            ):
                tuned = validate(SkillSpec, merge(self.skill_files.tables[name], changes), self._problems, file, key)
                if tuned:
                    skills[name] = self._skill(name, tuned, file, f"{key}.")
                    _warn_of_idle_keys(tuned, changes, self._problems, file, f"{key}.")
        return skills


def _warn_of_idle_keys(spec: SkillSpec | ItemSpec, written: Table, problems: Problems, file: str, prefix: str) -> None:
    """`written` leaves out what is inherited, as that cannot be removed."""
    if isinstance(spec, ItemSpec):
        idle = dict.fromkeys(("heal", "mana"), "on an item that is worn") if spec.slot else {}
        idle |= {} if spec.slot else dict.fromkeys(("attack", "defence", "stats"), "without a slot to wear the item in")
    else:
        idle = {} if spec.shape == "area" else {"radius": "unless the shape is area"}
        if spec.shape not in ("line", "shot"):
            idle |= dict.fromkeys(("projectile", "speed"), "unless the shape is line or shot")
    for key, why in idle.items():
        if written.get(key):
            problems.warn(file, prefix + key, f"This does nothing {why}.")
