"""Which files make each sprite, and the picture and description that come of them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path, PureWindowsPath

from gridhold_server.content.art import aseprite, described
from gridhold_server.content.art.described import SpriteSpec
from gridhold_server.content.art.layouts import LAYOUTS, Misfit, may_be_sheet, recognise, shown
from gridhold_server.content.art.names import WORDS, understand, words_of
from gridhold_server.content.art.png import MAX_READ_PIXELS, SIGNATURE, BadPicture, Png, read_png
from gridhold_server.content.folder import Folder
from gridhold_server.content.manifest import STARTER
from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.tables import read_table, read_text, toml_text, validate
from gridhold_server.model.specs import canonical
from gridhold_shared.errors import did_you_mean
from gridhold_shared.posing import Drawing, Size, Use, as_sheet, is_built_in_sheet, plain_sheet
from gridhold_shared.scenery import image_size
from gridhold_shared.sheets import CELL_PIXELS, MAX_SHEET_PIXELS, Sheet

MAX_SPRITE_BYTES = 8 * 2**20
MAX_SPARE_SHEETS = 24  # that are looked at, as a bought pack has hundreds


@dataclass(frozen=True, slots=True)
class Source:
    folder: Folder
    path: Path  # the file that defines it
    image: Path | None  # None if a mistake has been reported
    spec: SpriteSpec | None = None
    key: str = ""  # its line in [sprites]
    export: Path | None = None

    @property
    def file(self) -> str:
        return self.folder.shown(self.path)


@dataclass(frozen=True, slots=True)
class Sprite:
    picture: bytes
    size: Size
    cell_pixels: int
    drawing: Drawing | None = None  # None for a plain picture
    feet_are_guessed: bool = False

    @property
    def is_creature(self) -> bool:
        if self.drawing is None:
            return is_built_in_sheet(self.size) and self.size[1] >= 4 * CELL_PIXELS
        return not self.drawing.animations.keys() <= {"loop", "open", "closed"}

    def sheet(self, uses: Collection[Use]) -> Sheet:
        if self.drawing:
            return as_sheet(replace(self.drawing, cell_pixels=self.cell_pixels), uses)
        return plain_sheet(self.size, self.cell_pixels, frozenset(uses))

    def worn_by(self, wearers: Collection["Sprite"]) -> "Sprite":
        """A hat has no feet to find, so it stands as does a wearer with frames of its size."""
        for wearer in wearers if self.feet_are_guessed else ():
            if self.drawing and wearer.drawing and wearer.drawing.frame == self.drawing.frame:
                drawing = replace(self.drawing, feet=wearer.drawing.feet)
                return replace(self, drawing=drawing, cell_pixels=wearer.cell_pixels)
        return self


_BROKEN = Sprite(b"", (CELL_PIXELS, CELL_PIXELS), CELL_PIXELS)


class Art(Mapping[str, Source]):
    """A description takes the place of a picture with its name. Pictures are read only when they are wanted."""

    def __init__(self, folders: list[Folder], cell_pixels: int | None, problems: Problems) -> None:
        self._cell_pixels, self._problems = cell_pixels, problems
        self._sources: dict[str, Source] = {}
        self._pictures: list[Path] = []
        self._sprites: dict[str, Sprite] = {}
        self._read_once = cache(_picture_bytes)  # an atlas serves many sprites
        self._described: set[Path | None] = set()
        for folder in folders:
            self._sources |= self._find(folder)
        for name, source in self._sources.items():
            if source.spec:
                self.sprite(name)

    def __getitem__(self, name: str) -> Source:
        return self._sources[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def sprite(self, name: str, *, is_spare: bool = False) -> Sprite:
        """Its mistakes are reported: as warnings, if nothing uses it."""
        if name not in self._sprites:
            try:
                self._sprites[name] = self._read(self._sources[name])
            except ContentError as error:
                self._sprites[name] = _BROKEN
                for problem in error.problems:
                    report = self._problems.warn if is_spare else self._problems.error
                    report(problem.file, problem.key, problem.message)
        return self._sprites[name]

    def is_described(self, picture: Path) -> bool:
        return picture in self._described

    def review(self, used: Collection[str], of_maps: Collection[Path]) -> None:
        """Warns of mistakes in spare exports, and of pictures that seem to be sheets but have no description."""
        spares, starter = 0, STARTER.resolve()
        for name, source in self._sources.items():
            if source.export:
                self.sprite(name, is_spare=True)
            if source.path != source.image or source.path.is_relative_to(starter):
                continue
            if name not in used and (spares >= MAX_SPARE_SHEETS or source.path in self._described):
                continue
            if name != "terrain" and source.path.resolve() not in of_maps and may_be_sheet(self.size_of(source.path)):
                spares += name not in used
                self._suggest_layout(name, source)

    @staticmethod
    def size_of(picture: Path) -> Size:
        with picture.open("rb") as file:
            return image_size(file.read(32)) or (1, 1)

    def _suggest_layout(self, name: str, source: Source) -> None:
        try:
            found = recognise(read_png(_picture_bytes(source.path, source.file)))
        except (BadPicture, ContentError):
            return
        if not found:
            return
        lines = [f"image = {toml_text(source.path.name)}", f'layout = "{found[0]}"', *["index = 0"] * (found[1] > 1)]
        file = source.folder.shown(source.path.with_suffix(".toml"))
        which = ", where index picks one of its eight characters" if found[1] > 1 else ""
        message = f"It looks like a sheet in the layout of {LAYOUTS[found[0]]}, but would be drawn whole."
        advice = f"To animate '{name}', save these lines as {file}{which}:"
        self._problems.warnings.append(Problem(source.file, "", f"{message} {advice}", tuple(lines)))

    def _find(self, folder: Folder) -> dict[str, Source]:
        files = folder.files("art")
        pictures, tables, exports = (
            [path for path in files if path.suffix.lower() == ending] for ending in (".png", ".toml", ".json")
        )
        self._pictures = pictures + self._pictures
        found: dict[str, Source] = {}
        for path in exports:
            if image := self._image_of_export(folder, path):
                found[canonical(path.stem)] = Source(folder, path, image, export=path)
        written: dict[str, Source] = {}
        for name, path in folder.by_name(tables, self._problems).items():
            for each, source in self._read_table(folder, name, path, found.get(name)).items():
                if (other := written.setdefault(each, source)) is not source:
                    self._problems.error(source.file, source.key, f"{other.file} makes '{each}' too. Rename one.")
        found |= written
        self._described |= {source.image for source in found.values()}
        plain = folder.by_name([path for path in pictures if path not in self._described], self._problems)
        plain = {canonical(path.stem): path for path in pictures} | plain
        return {name: Source(folder, path, path) for name, path in plain.items()} | found

    def _image_of_export(self, folder: Folder, path: Path) -> Path | None:
        """None if it is no export. One that cannot be read is taken for one if a picture has its name."""
        beside = self._picture(path, path.stem + ".png", anywhere=False)
        try:
            found = aseprite.parse(read_text(path, folder.shown(path)))
        except (Misfit, ContentError):
            return beside
        if found is None:
            return None
        if beside:
            return beside
        meta = found.get("meta")
        named = str(meta.get("image", "")) if isinstance(meta, dict) else ""
        if not (image := self._picture(path, PureWindowsPath(named).name)):
            self._problems.warn(folder.shown(path), "", f"Its picture is missing. Put {path.stem}.png beside it.")
        return image

    def _read_table(self, folder: Folder, name: str, path: Path, exported: Source | None) -> dict[str, Source]:
        file, spec = folder.shown(path), None
        try:
            spec = validate(SpriteSpec, read_table(path, file), self._problems, file)
        except ContentError as error:
            self._problems.errors += error.problems
        if spec and not spec.model_fields_set:
            self._problems.error(file, "", 'It is empty. Say how to cut its picture, such as layout = "rpgmaker".')
        if spec is None:
            return {name: Source(folder, path, None)}
        if exported and not (spec.cuts or spec.image):
            return {name: replace(exported, path=path, spec=spec)}
        wanted = spec.image or f"{path.stem}.png"
        if not (image := self._picture(path, wanted)):
            hint = did_you_mean(wanted, [each.name for each in self._pictures])
            self._problems.error(file, "image", f"There is no PNG picture '{wanted}' in art/.{hint}")
        if spec.sprites and "index" in spec.model_fields_set:
            self._problems.error(file, "index", "This key means nothing beside [sprites], which gives each its own.")
        is_exported = exported and exported.image == image and not spec.cuts
        source = Source(folder, path, image, spec, export=exported.export if exported and is_exported else None)
        return {each: replace(source, key=f"sprites.{each}") for each in spec.sprites} or {name: source}

    def _picture(self, beside: Path, written: str, *, anywhere: bool = True) -> Path | None:
        """In any letter case: from the folder of the file that names it, or else anywhere in art/."""
        parts = [part for part in PureWindowsPath(written).parts if part != ".."]
        tail = canonical("/".join(parts)).removesuffix(".png") + ".png"
        named = [path for path in self._pictures if canonical(path.as_posix()).endswith(f"/{tail}")]
        near = [path for path in named if path.parents[len(parts) - 1] == beside.parent]
        return next(iter(near or (named if anywhere else ())), None)

    def _read(self, source: Source) -> Sprite:
        if source.image is None:
            return _BROKEN
        is_own = source.image.is_relative_to(source.folder.root)
        file = source.folder.shown(source.image) if is_own else source.image.name
        data, spec = self._read_once(source.image, file), source.spec or SpriteSpec()
        size, inherited = image_size(data) or _BROKEN.size, STARTER / "art" / source.image.name
        cell_pixels = spec.cell_pixels or self._cell_pixels
        if cell_pixels and not spec.cell_pixels and inherited.is_file() and inherited.read_bytes() == data:
            cell_pixels = CELL_PIXELS  # the starter's, or a copy of it
        if size[0] * size[1] > MAX_SHEET_PIXELS or max(size) > 2**15:
            problem = Problem(file, "", f"It is {shown(size)}, and is not drawn: the most is 4096x4096 pixels in all.")
            if source.spec or source.export:
                raise ContentError(problem)
            self._problems.warn(file, "", problem.message)
            return replace(_BROKEN, picture=data)
        if not (source.spec or source.export):
            return Sprite(data, size, cell_pixels or CELL_PIXELS)
        try:
            picture = read_png(data, spec.clear)
            drawing = self._draw(source, spec, picture, source.image.name)
            is_guessed = spec.feet is None and not spec.layout
            if drawing and (is_guessed or spec.feet is not None):
                feet = _clear_rows(drawing, picture) if spec.feet is None else spec.feet
                drawing = replace(drawing, feet=feet or 0)
        except BadPicture as error:
            raise ContentError(Problem(file, "", str(error))) from None
        except Misfit as error:
            of_export = source.export and (error.key[:4] in ("", "meta") or error.key.startswith("frames["))
            at_fault = source.folder.shown(source.export) if source.export and of_export else source.file
            key = source.key if source.key and error.key == "index" else error.key
            raise ContentError(Problem(at_fault, key, str(error))) from None
        usual = drawing.cell_pixels if drawing else CELL_PIXELS
        return Sprite(picture.data, size, cell_pixels or usual, drawing, is_guessed)

    def _draw(self, source: Source, spec: SpriteSpec, picture: Png, image: str) -> Drawing | None:
        if source.export:
            return self._draw_export(source.folder.shown(source.export), source.export, spec, picture, image)
        if spec.cuts or spec.animations:
            place = spec.sprites.get(source.key.removeprefix("sprites."), spec.index)
            drawing = described.draw(spec, place, picture, image)
            self._doubt(source, spec, drawing, picture, image)
            return drawing
        spec.allow_only("without a layout or a frame size")
        if found := recognise(picture):
            self._problems.warn(source.file, "", f'{image} would be drawn whole. Add layout = "{found[0]}".')
        return None

    def _doubt(self, source: Source, spec: SpriteSpec, drawing: Drawing, picture: Png, image: str) -> None:
        """Warns of a description that fits the picture's size, but not what is drawn on it."""
        if spec.layout == "lpc" or spec.animations or picture.width * picture.height > MAX_READ_PIXELS:
            return
        found = recognise(picture) if spec.layout and not spec.characters else None
        if found and found[0] != spec.layout:
            sure = "" if spec.layout == "rpgmakerxp" else " If you are sure, add characters = 8, or 1."
            message = f'{image} is {shown(picture.size)} and looks like layout = "{found[0]}".{sure}'
            self._problems.warn(source.file, "layout", message)
        elif _clear_rows(drawing, picture) is None:
            message = f"Nothing is drawn at that place of {image}, so the sprite is invisible. Places count from 0."
            self._problems.warn(source.file, source.key or "index", message)

    def _draw_export(self, file: str, path: Path, spec: SpriteSpec, picture: Png, image: str) -> Drawing | None:
        mistakes = Problems()
        export = validate(aseprite.Export, aseprite.parse(read_text(path, file)) or {}, mistakes, file)
        if export is None:
            raise ContentError(*mistakes.errors[:5])
        spec.allow_only("for an Aseprite export", "animations", "feet")
        spec.check_animation_names()
        renamed = {name: animation.tag for name, animation in spec.animations.items()}
        taken = {tag.lower() for tag in renamed.values()}
        unknown = [tag.name for tag in export.meta.tags if not understand(tag.name) and tag.name.lower() not in taken]
        has_none = len(unknown) == len(export.meta.tags)
        if has_none and is_built_in_sheet(picture.size) and len(export.frames) in (1, 64):
            return None
        for tag in unknown:
            meant = [near for word in words_of(tag) for near in get_close_matches(word, WORDS, n=1, cutoff=0.85)]
            if meant or (has_none and len(unknown) > 1):
                line = f"{WORDS[meant[0]] if meant else 'walk'} = {toml_text(tag)}"
                cure = f"Rename it, or write such as {line} under [animations] in {path.stem}.toml beside it."
                self._problems.warn(file, "meta.frameTags", f"No animation is called '{tag}'. {cure}")
        return aseprite.draw(export, picture, image, renamed)


def _picture_bytes(path: Path, file: str) -> bytes:
    data = path.read_bytes() if path.stat().st_size <= MAX_SPRITE_BYTES else b""
    if not data.startswith(SIGNATURE):
        raise ContentError(
            Problem(file, "", f"A sprite must be a PNG picture of at most {MAX_SPRITE_BYTES >> 20} MiB.")
        )
    return data


def _clear_rows(drawing: Drawing, picture: Png) -> int | None:
    """Under its figure as it stands. None if there is no figure."""
    if picture.width * picture.height > MAX_READ_PIXELS:
        return 0
    drawn = drawing.animations
    facings = drawn.get("idle") or drawn.get("walk") or next(iter(drawn.values()))
    frame = facings[min(facings)][0]
    for row in reversed(range(frame.height)):
        start = (frame.y + row) * picture.width + frame.x
        if 1 in picture.solid[start : start + frame.width]:
            return drawing.frame[1] - frame.top - row - 1
    return None
