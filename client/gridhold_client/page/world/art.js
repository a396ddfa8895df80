/** Everything that one scene is drawn with. */

/** @import { Grid } from "../game/grid.js" */
/** @import { Thing } from "../game/mirror.js" */
/** @import { Assets } from "../net/assets.js" */
/** @import { Effect, Scene } from "../net/protocol.js" */
/** @import { Artwork } from "./artwork.js" */
/** @import { Sprites } from "./sprites.js" */
import { t } from "../language.js";
import { AssetError } from "../net/assets.js";
import { Painter } from "./painter.js";
import { channels } from "./palette.js";
import { autotile, readScenery } from "./scenery.js";

/** Its own, and then what it wears. @param {Thing} thing */
export const spritesOf = ({ kind, details }) => [details.look || kind.sprite, ...(details.worn ?? [])];

export class ZoneArt {
  /** @param {Scene} scene @param {Grid} grid @param {Artwork} artwork @param {Sprites} sprites @param {string} error */
  constructor(scene, grid, artwork, sprites, error) {
    this.scene = scene;
    this.grid = grid;
    this.artwork = artwork;
    this.sprites = sprites;
    /** Why the map is drawn without its scenery. */
    this.error = error;
    this.painter = new Painter(artwork);
    this.glows = new Map(Object.entries(scene.effects).map(([name, effect]) => [name, glowOf(effect)]));
  }

  /**
   * Waits only for the map and for what stands in view.
   * @param {Scene} scene @param {Grid} grid @param {Thing[]} things @param {Sprites} sprites @param {Assets} assets
   */
  static async load(scene, grid, things, sprites, assets) {
    /** @param {string} hash */
    const read = (hash) => assets.get(hash, scene.assets[hash]);
    const ofSprites = new Set(Object.values(scene.sprites));
    // The scenery names its images, but to wait for that would cost a round trip.
    for (const hash of Object.keys(scene.assets)) if (!ofSprites.has(hash)) read(hash).catch(() => undefined);
    const cast = Promise.all(things.flatMap(spritesOf).map((name) => sprites.load(name)));
    let [artwork, error] = [/** @type {Artwork | null} */ (null), ""];
    try {
      if (scene.scenery) artwork = await readScenery(await read(scene.scenery), read);
    } catch (failure) {
      error =
        failure instanceof AssetError
          ? failure.message
          : t("The map's scenery is damaged or too large. Tell the server's operator.");
    }
    artwork ??= autotile(grid, await sprites.image("terrain"));
    await cast;
    return new ZoneArt(scene, grid, artwork, sprites, error);
  }
}

/**
 * What to add to a sprite's pixels. Most of the colour's white is left out, or it would only bleach them. A helpful one
 * is faint, as it may last for minutes.
 * @param {Effect} effect
 */
function glowOf({ tint, harmful }) {
  const colour = channels(tint || "#000000");
  const white = Math.min(...colour, 150);
  return colour.reduce((glow, channel) => (glow << 8) + Math.round((channel - white) * (harmful ? 1 : 0.3)), 0);
}
