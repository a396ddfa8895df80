"""What clients may fetch: the numbered kinds and skills that the protocol refers to, their sprites, and the charts."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PureWindowsPath

from gridhold_server.content.art import Art
from gridhold_server.content.folder import Folder
from gridhold_server.content.manifest import MANIFEST
from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.renames import FormerNames
from gridhold_server.content.sounds import read_sounds
from gridhold_server.model.edition import Edition
from gridhold_server.model.rules import Rules
from gridhold_server.model.world import ZonePlan
from gridhold_shared import messages
from gridhold_shared.errors import did_you_mean
from gridhold_shared.language import Text
from gridhold_shared.messages import AssetRef, Chart, EffectInfo, KindInfo, PortalInfo, SideInfo, SkillInfo, StatInfo
from gridhold_shared.phrasebooks import name_of
from gridhold_shared.posing import Use, use_of
from gridhold_shared.scenes import pack_part
from gridhold_shared.sheets import CELL_PIXELS, Sheet
from gridhold_shared.translation import Language

MAX_LISTED_NAMES = 20


class Catalogue:
    def __init__(self, folders: list[Folder], problems: Problems, cell_pixels: int | None = None) -> None:
        self.problems, self.former_names = problems, FormerNames(problems)
        self.looks: dict[KindInfo, int] = {}
        self.skill_infos: dict[SkillInfo, int] = {}
        self.sprites: dict[str, str] = {}
        self.assets: dict[str, bytes] = {}
        self.screens: list[str] = []
        self.sounds = read_sounds(folders, problems, self.assets)
        self.art, self._cell_pixels = Art(folders, cell_pixels, problems), cell_pixels
        self._of_players: dict[str, bool] = {}  # their looks, and if true, what they wear

    def look(self, info: KindInfo) -> int:
        return self.looks.setdefault(info, len(self.looks))

    def skill(self, info: SkillInfo) -> int:
        return self.skill_infos.setdefault(info, len(self.skill_infos))

    def sprite(self, name: str, file: str, key: str) -> str:
        """Publishes a sprite of art/. Only what is asked for here can ever be fetched."""
        if name not in self.sprites and self.check(name, self.art, "picture in art/ named", file, key):
            data = self.art.sprite(name).picture
            self.sprites[name] = hashlib.sha256(data).hexdigest()
            self.assets[self.sprites[name]] = data
        return name

    def outfit(self, name: str, file: str, key: str, *, worn: bool = False) -> None:
        """Publishes a sprite that a player may look like, or wear."""
        self._of_players[self.sprite(name, file, key)] = worn

    def sheets(self, spares: Collection[str] = ()) -> dict[str, Sheet]:
        """Each with the animations of all that it is used for. A spare is taken for a creature if it can be one."""
        uses: defaultdict[str, set[Use]] = defaultdict(set, {name: {"creature"} for name in self._of_players})
        for kind in self.looks:
            uses[kind.sprite].add(use_of(kind))
        sprites = {name: self.art.sprite(name) for name in (*self.sprites, *spares)}
        for name in set(spares) - self.sprites.keys():
            uses[name].add("creature" if sprites[name].is_creature else "thing")
        looks = [kind.sprite for kind in self.looks if kind.category == "player"]
        looks += [name for name, worn in self._of_players.items() if not worn]
        wearers = [sprites[name] for name in looks if name in sprites]
        return {
            name: (sprite.worn_by(wearers) if self._of_players.get(name) else sprite).sheet(uses[name])
            for name, sprite in sprites.items()
        }

    def sound(self, name: str, file: str, key: str) -> str:
        if name:
            self.check(name, self.sounds, "sound in sounds/ named", file, key)
        return name

    def publish(self, rules: Rules, charts: Mapping[str, Chart], language: Language) -> Edition:
        """The catalogue as it stands, and those charts."""
        return Edition(
            language,
            name_of(language.tag),
            self._publish("The list of kinds, skills and sprites", self.message(rules), language),
            {
                name: self._publish(f"The list of portals and images of the zone '{name}'", chart, language)
                for name, chart in charts.items()
            },
        )

    def message(self, rules: Rules) -> messages.Catalogue:
        player = next(iter(self.looks)).sprite
        of_player = self.art.sprite(player).cell_pixels if player in self.art else CELL_PIXELS
        return messages.Catalogue(
            kinds=list(self.looks),
            skills=list(self.skill_infos),
            sprites=self.sprites,
            sheets=self.sheets(),
            cell_pixels=self._cell_pixels or of_player,
            assets={digest: len(self.assets[digest]) for digest in self.sprites.values()},
            stats={
                name: StatInfo(title=stat.title, percent=stat.percent, hidden=stat.hidden)
                for name, stat in rules.stats.items()
            },
            sounds=self.sounds,
            slots=list(rules.slots),
            slot_titles={name: Text(name) for name in rules.slots},
            screens=self.screens,
            effects={
                name: EffectInfo(
                    title=it.title, tint=it.tint, icon=it.icon, description=it.description, harmful=it.is_harmful
                )
                for name, it in rules.effects.items()
            },
            sides={name: SideInfo(enemies=list(enemies)) for name, enemies in rules.enemies.items()},
        )

    def chart(self, plan: ZonePlan, zones: Mapping[str, ZonePlan]) -> Chart:
        """Publishes the map's scenery and images."""
        layout = plan.layout
        portals = [
            PortalInfo(
                x=portal.area.x,
                y=portal.area.y,
                width=portal.area.width,
                height=portal.area.height,
                zone=portal.zone,
                title=zones[portal.zone].title,
            )
            for portal in plan.portals
        ]
        self.assets |= layout.assets
        return Chart(
            width=layout.grid.width,
            height=layout.grid.height,
            terrain=zlib.compress(layout.grid.to_bytes()),
            portals=portals,
            scenery=layout.scenery,
            music=plan.music,
            assets={digest: len(data) for digest, data in layout.assets.items()},
        )

    def _publish(self, what: str, part: messages.Catalogue | Chart, language: Language) -> AssetRef:
        try:
            data = pack_part(part, language)
        except ValueError as error:
            raise ContentError(Problem(MANIFEST, "", f"{what} {error}. Have fewer of them.")) from None
        digest = hashlib.sha256(data).hexdigest()
        self.assets[digest] = data
        return AssetRef(hash=digest, size=len(data))

    def check(self, name: str, known: Collection[str], what: str, file: str, key: str, cure: str = "") -> bool:
        if name not in known:
            listed = f" There are: {', '.join(sorted(known))}." if 0 < len(known) <= MAX_LISTED_NAMES else ""
            stem = PureWindowsPath(name).stem
            bare = f" Write '{stem}', with no folder or ending." if stem in known else ""
            hint = self.former_names.hint(what, name) or bare or did_you_mean(name, known) or listed + cure
            self.problems.error(file, key, f"There is no {what} '{name}'.{hint}")
        return name in known


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()
