// The page's side of tests/vectors/playing.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Mirror } from "../../../client/gridhold_client/page/game/mirror.js";
import { Playback } from "../../../client/gridhold_client/page/game/playback.js";
import { Predictor } from "../../../client/gridhold_client/page/game/prediction.js";
import { decode, encode } from "../../../client/gridhold_client/page/net/msgpack.js";
import { scene } from "./fakes.js";

const revived = (_, it) => (it?.$integer ? BigInt(it.$integer) : it?.$bytes === undefined ? it : bytes(it.$bytes));
const read = (name) =>
  JSON.parse(readFileSync(new URL(`../../vectors/${name}.json`, import.meta.url), "utf8"), revived);
const bytes = (hex) => new Uint8Array(Buffer.from(hex, "hex"));
const count = (length) => [...Array(length).keys()];

function assertNear(found, expected, where) {
  if (typeof expected === "number" && typeof found === "number") {
    assert.ok(Math.abs(found - expected) < 2e-6, `${where}: ${found}, not ${expected}`);
  } else if (expected && typeof expected === "object") {
    assert.deepEqual(Object.keys(found), Object.keys(expected), where);
    for (const key of Object.keys(expected)) assertNear(found[key], expected[key], `${where}.${key}`);
  } else assert.equal(found, expected, where);
}

test("codec", () => {
  const { whole, broken } = read("codec");
  for (const { value, expect } of whole) {
    assert.equal(Buffer.from(encode(value)).toString("hex"), expect);
    assertNear(decode(bytes(expect)), value, expect);
  }
  for (const step of broken) assert.throws(() => decode(bytes(step.bytes)), Error, step.bytes);
});

const WATCHERS = {
  mirror(mirror) {
    const heard = [];
    mirror.listeners.push((op, thing, fields) => heard.push([op, thing && thing.id, ...fields]));
    const row = (it) => [
      it.id,
      it.name,
      it.x,
      it.y,
      it.facing,
      it.state,
      it.hp,
      it.maxHp,
      it.paceMs,
      it.solid,
      it.details,
    ];
    return () => ({
      heard: heard.splice(0),
      things: [...mirror.things.values()].map(row),
      own: [mirror.tick, mirror.view, mirror.mana, mirror.maxMana],
    });
  },
  prediction(mirror) {
    const sent = [];
    let seq = 0;
    const it = new Predictor(mirror, (type, { direction }) => sent.push([type, direction]) && { seq: ++seq });
    return ({ now, hold, jump }) => {
      it.update(now, hold, jump);
      return [it.cell, it.facing, it.position, it.height, it.moving, sent.splice(0)];
    };
  },
  playback(mirror) {
    const playback = new Playback(mirror);
    return ({ now }) => {
      const played = playback.update(now).map(({ op, actor }) => [op, actor.thing.id]);
      return [
        playback.tick,
        played,
        [...playback.actors].map(([id, it]) => [id, it.position, it.height, it.moving, it.thing.hp]),
      ];
    };
  },
  terrain: (mirror) => (step) => {
    const { grid } = mirror;
    const rows = count(grid.height).map((y) =>
      count(grid.width)
        .map((x) => (grid.canSee(step.from, [x, y]) ? "." : "x"))
        .join(""),
    );
    return [
      ...["canStep", "canJump"].map((rule) => count(8).filter((way) => grid[rule](...step.from, way))),
      rows.join(" "),
    ];
  },
};

for (const [name, watcher] of Object.entries(WATCHERS)) {
  for (const [title, steps] of Object.entries(read(name))) {
    test(`${name}: ${title}`, () => {
      const mirror = new Mirror();
      const watch = watcher(mirror);
      steps.forEach((step, at) => {
        if (step.scene || step.frame) mirror.apply(step.frame ?? scene(step.scene));
        if (step.expect) assertNear(watch(step), step.expect, `step ${at}`);
      });
    });
  }
}
