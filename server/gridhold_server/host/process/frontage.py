"""What the page is told of a running game."""

from gridhold_server.host.game import Game
from gridhold_server.net.site import Frontage


class Describer:
    """Gives the same Frontage until the world is reloaded."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._described, self._frontage = game.world.content_hash, self._describe()

    def __call__(self) -> Frontage:
        if self._described != self._game.world.content_hash:
            self._described, self._frontage = self._game.world.content_hash, self._describe()
        return self._frontage

    def _describe(self) -> Frontage:
        world, settings = self._game.world, self._game.settings
        facts = {"world": world.id, "title": world.title, "guests": settings.guests, "invite": bool(settings.invite)}
        facts |= {"language": world.edition().language.tag, "languages": world.languages}
        facts["titles"] = {tag: edition.language(world.title) for tag, edition in world.editions.items()}
        suffix = ".png" if world.cover.picture_type == "image/png" else ".jpg"
        pictures = {"icon": (".png", world.cover.icon), "picture": (suffix, world.cover.picture)}
        return Frontage(facts, pictures, roaming=self._game.store.shared)
