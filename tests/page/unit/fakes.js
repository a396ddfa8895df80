// Scenes like those of tests/client/fakes.py, and as much of a browser as a Client needs.

import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { Op } from "../../../client/gridhold_client/page/game/events.js";
import { Mirror } from "../../../client/gridhold_client/page/game/mirror.js";
import { decode, encode } from "../../../client/gridhold_client/page/net/msgpack.js";

export const ME = 1;
const CATEGORIES = ["player", "monster", "door", "projectile", "item"];
const SIDES = { player: "players", monster: "monsters" };

/** "P" marks a portal. */
export function scene({ rows = ["........"], ...changes } = {}) {
  const marks = rows.flatMap((row, y) => [...row].map((mark, x) => ({ mark, x, y })));
  return {
    ...{ type: "scene", zone: "field", copy_number: 0, you: ME, pvp: false, sides: {}, skills: [], assets: {} },
    width: rows[0].length,
    height: rows.length,
    terrain: Uint8Array.from(marks, ({ mark }) => ({ "#": 1, "~": 2 })[mark] ?? 0),
    portals: marks.filter(({ mark }) => mark === "P").map(({ x, y }) => ({ x, y, width: 1, height: 1 })),
    kinds: CATEGORIES.map((name) => ({ title: name, category: name, side: SIDES[name] ?? "", max_hp: 10 })),
    ...changes,
  };
}

export const enter = (id, category, x, y, details = null) => [
  Op.ENTER,
  id,
  CATEGORIES.indexOf(category),
  x,
  y,
  2,
  0,
  10,
  160,
  details,
];

/** "@" is the player, "p" another, "m" a monster, "d" a door and "i" an item; they get ids from 2 in reading order. */
export function mirrorOf(picture, changes = {}) {
  const [rows, mirror] = [picture.split(" "), new Mirror()];
  let id = ME;
  mirror.apply(scene({ rows, ...changes }));
  rows.forEach((row, y) =>
    [...row].forEach((mark, x) => {
      const category = { "@": "player", p: "player", m: "monster", d: "door", i: "item" }[mark];
      if (category) mirror.apply([0, ...enter(mark === "@" ? ME : ++id, category, x, y)]);
    }),
  );
  return mirror;
}

export const hashOf = (data) => createHash("sha256").update(data).digest("hex");

/** Unpacking and hashing take real time. */
export async function until(condition) {
  for (const began = Date.now(); !condition(); await new Promise(setImmediate)) {
    if (Date.now() - began > 30_000) throw new Error(`never true: ${condition}`);
  }
}

/** The page's end is the WebSocket's own methods, and the rest is the server's. */
class Socket {
  sent = [];
  assets = new Map();
  isClosed = false;

  constructor(url) {
    this.url = String(url);
    Socket.all.push(this);
  }

  send(data) {
    const request = decode(data);
    const asset = request.type === "fetch" && this.assets.get(request.hash);
    if (asset) queueMicrotask(() => this.say({ ...request, type: "piece", data: asset }));
    else this.sent.push({ ...request });
  }

  close() {
    this.isClosed = true;
  }

  /** Gives the hello. */
  open() {
    this.onopen();
    return this.sent[0];
  }

  say(...messages) {
    for (const message of messages) this.onmessage?.({ data: encode(message).buffer });
  }

  goodbye(code, fields = {}) {
    this.say({ type: "goodbye", code, reason: `Because ${code}.`, url: "", token: "", ...fields });
  }

  welcome(fields = {}) {
    this.say({ type: "welcome", name: "mina", token: "first", guest: true, ...fields });
  }

  showScene(changes = {}) {
    const whole = scene(changes);
    const data = deflateSync(encode({ ...whole, terrain: deflateSync(whole.terrain) }));
    const part = { hash: hashOf(data), size: data.length };
    this.assets.set(part.hash, data);
    const { type, zone, copy_number, you } = whole;
    this.say({ type, zone, copy_number, you, catalogue: part, chart: part }, [0, ...enter(ME, "player", 0, 0)]);
  }

  async admit(client, welcome) {
    const hello = this.open();
    this.welcome(welcome);
    this.showScene();
    await until(() => client.status === "playing");
    return hello;
  }
}

function storage() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}

/** A new profile at that address, on mock timers. Gives the list of the sockets that are opened. */
export function browser(test, url = "http://localhost:8765/") {
  const events = new EventTarget();
  test.mock.timers.enable({ apis: ["setTimeout"] });
  Socket.all = [];
  Object.assign(globalThis, {
    WebSocket: Socket,
    location: Object.assign(new URL(url), { reload: test.mock.fn() }),
    history: { replaceState: test.mock.fn() },
    document: new EventTarget(),
    addEventListener: events.addEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    fetch: async () => Response.json({}),
  });
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(globalThis, name, { value: storage(), configurable: true });
  return Socket.all;
}
