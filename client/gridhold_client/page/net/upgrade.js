/** Keeps the page's code the same as the server's. */

import { facts } from "../facts.js";
import { ofTab } from "./storage.js";

/** Loads the page again if the server now has another. Only once for each, as a cache may keep giving the old one. */
export async function reloadIfUpgraded() {
  const { version } = await fetch("game.json")
    .then((response) => response.json())
    .catch(() => facts);
  const step = `${facts.version} ${version}`;
  if (version === facts.version || ofTab.read("upgrade") === step) return;
  ofTab.write("upgrade", step);
  location.reload();
}
