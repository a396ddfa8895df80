import assert from "node:assert/strict";
import { test } from "node:test";
import { Controls } from "../../../client/gridhold_client/page/game/controls.js";
import { Op, State } from "../../../client/gridhold_client/page/game/events.js";
import { Hotbar } from "../../../client/gridhold_client/page/game/hotbar.js";
import { isFighting } from "../../../client/gridhold_client/page/game/sides.js";
import { Skills } from "../../../client/gridhold_client/page/game/skills.js";
import { Camera } from "../../../client/gridhold_client/page/world/camera.js";
import { ME, mirrorOf } from "./fakes.js";

const skill = (name, shape, range, more) => ({
  name,
  bar_name: name,
  shape,
  range,
  cost: 0,
  windup_ms: 100,
  cooldown_ms: 1000,
  ...more,
});
const SKILLS = [skill("slash", "melee", 1), skill("bolt", "shot", 6), skill("mend", "shot", 6, { friendly: true })];

/** Against a server that applies everything a frame later. */
function player(picture, known = ["slash", "bolt", "mend"]) {
  const [mirror, sent, trail] = [mirrorOf(picture, { skills: SKILLS }), [], []];
  let [now, answered] = [0, 0];
  const act = (type, fields) => ({ seq: sent.push({ type, ...fields }) });
  const skills = new Skills(mirror, act, () => now);
  const hotbar = new Hotbar(
    mirror,
    skills,
    async () => false,
    () => {},
  );
  const controls = new Controls(mirror, act, skills, hotbar, () => now);
  mirror.apply({
    type: "belongings",
    skills: known,
    hotkeys: [...known.map((name) => `skill:${name}`), "item:tea"],
    bag: [{ uid: 7, kind: "tea" }],
  });
  function run(seconds) {
    for (const end = now + seconds; now < end; now += 0.02) {
      controls.update(now);
      for (const { type, direction } of sent.slice(answered)) {
        mirror.apply([0, Op.APPLIED, ++answered, ...(type === "step" ? [direction, ME] : [])]);
        if (type === "step") trail.push(String(mirror.me.cell));
      }
    }
  }
  run(0.01);
  return {
    mirror,
    controls,
    hotbar,
    run,
    trail,
    pilot: controls.pilot,
    acts: () => sent.filter(({ type }) => type !== "step"),
  };
}

test("a click walks a shortest way round walls, foes and portals", () => {
  const { pilot, run, trail } = player("@.#... ..P... ..m... ......");
  pilot.walkTo([4, 0]);
  run(3);
  assert.deepEqual([trail.length, trail.at(-1), trail.includes("2,3"), pilot.route], [6, "4,0", true, null]);
});

test("a click where there is no way does nothing", () => {
  const { pilot, run, trail } = player("@.d. ..#.");
  pilot.walkTo([3, 1]);
  run(1);
  assert.deepEqual([trail, pilot.route], [[], null]);
});

test("a foe in a corridor is waited for", () => {
  const { mirror, pilot, run } = player("@..m..");
  pilot.walkTo([5, 0]);
  run(2);
  assert.deepEqual(mirror.me.cell, [2, 0]);
  mirror.apply([0, Op.LEAVE, 2]);
  run(1);
  assert.deepEqual(mirror.me.cell, [5, 0]);
});

test("a clicked foe is fought at each cooldown until it dies, and loot is picked up", () => {
  const { mirror, pilot, run, acts } = player("@...m..i");
  pilot.approach(mirror.things.get(2));
  run(2);
  mirror.apply([0, Op.STATE, 2, 7]);
  run(2);
  pilot.approach(mirror.things.get(3));
  run(1);
  const blow = { type: "attack", slot: 0, x: 4, y: 0 };
  assert.deepEqual(acts(), [blow, blow, { type: "interact", id: 3 }]);
});

test("an archer shoots from afar", () => {
  const { mirror, pilot, run, acts } = player("@.......m", ["bolt"]);
  pilot.approach(mirror.things.get(2));
  run(1);
  assert.deepEqual([mirror.me.cell, acts().length], [[3, 0], 1]);
});

test("the quickest tap is a step, a held skill repeats, and a held item does not", () => {
  const { controls, run, trail, acts } = player("@...");
  controls.walk(2);
  controls.walk(null);
  for (const place of [3, 3, 0]) controls.hold(place);
  run(1.5);
  assert.deepEqual([trail, acts().map(({ type }) => type)], [["1,0"], ["use", "attack", "attack"]]);
});

test("a thumb aims at the nearest foe in sight, and healing goes to the most hurt or the chosen", () => {
  const { mirror, controls, run, acts } = player("m#@.p p...m");
  controls.assist = true;
  mirror.apply([0, Op.HURT, 3, 5]);
  for (const [place, friend] of [[1], [2], [2, ME]]) {
    controls.friend = friend;
    controls.want(place);
    run(1.1);
  }
  assert.deepEqual(
    acts().map(({ x, y }) => [x, y]),
    [
      [4, 1],
      [4, 0],
      [2, 0],
    ],
  );
});

test("a skill makes way on the bar, and a refused change is taken back", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { hotbar } = player("@");
  hotbar.put(0, "item:pie");
  assert.deepEqual([hotbar.entries[0], hotbar.entries[4]], ["item:pie", "skill:slash"]);
  await null;
  assert.equal(hotbar.entries[0], "skill:slash");
});

test("a heal for a chosen friend who is out of reach is not spent, and a held key says so once", () => {
  const { mirror, controls, run, acts } = player("@......p");
  const complaints = [];
  controls.complain = (text) => complaints.push(text);
  controls.friend = [...mirror.things.keys()].find((id) => id !== ME);
  controls.hold(2);
  run(1);
  assert.deepEqual([acts(), complaints.length], [[], 1]);
  mirror.apply([0, 6, controls.friend]); // a step west
  run(0.1);
  assert.deepEqual(
    acts().map(({ x, y }) => [x, y]),
    [[6, 0]],
  );
});

test("any screen has whole pixels of art, and shows no farther than the server does", () => {
  for (const [width, height] of [
    [360, 740],
    [844, 390],
    [1280, 720],
    [3440, 1440],
  ]) {
    for (const ratio of [1, 1.25, 2, 2.625, 3]) {
      const camera = new Camera();
      camera.fit(Math.round(width * ratio), Math.round(height * ratio), ratio, 16);
      camera.lookAt([0, 99], { width: 100, height: 100 });
      const [[, top], [right]] = [camera.cellAt([0, 0]), camera.cellAt([camera.width - 1, 0])];
      assert.ok(Number.isInteger(camera.zoom) && camera.cellPx / ratio >= 28 && right <= 16 && top >= 99 - 16);
    }
  }
});

test("the picture slides to keep the player from under a window, unless that leaves no room", () => {
  const camera = new Camera();
  camera.fit(360, 640, 1, 16);
  const heroUnder = (y, height) => {
    camera.cover = height ? { x: 8, y, width: 344, height } : null;
    for (let frame = 0; frame < 60; frame++) camera.lookAt([50, 50], { width: 100, height: 100 });
    return [camera.x(50), camera.y(50)];
  };
  assert.deepEqual(heroUnder(260, 380), [180, 260 - 48]);
  assert.deepEqual(heroUnder(110, 220), [180, 330 + 48]);
  assert.deepEqual(heroUnder(20, 620), [180, 320]);
  assert.deepEqual(heroUnder(500, 140), [180, 320]);
  assert.deepEqual(heroUnder(), [180, 320]);
});

test("where players fight, one of the party is healed and not fought, and makes way", () => {
  const { mirror, controls, pilot, run, acts, trail } = player("p@p");
  Object.assign(mirror.scene, { pvp: true });
  mirror.apply({ type: "party", members: [{ id: 3, zone: "field" }] });
  pilot.approach(mirror.things.get(3));
  assert.equal(controls.foe, null);
  controls.want(2);
  controls.walk(2);
  run(0.5);
  assert.deepEqual(
    acts().flatMap(({ type, x }) => (type === "attack" ? [x] : [])),
    [2],
  );
  assert.ok(trail.length > 0);
});

test("there is a fight only while a foe is at it nearby, outside a safe zone", () => {
  const fights = (picture, state, changes) => {
    const mirror = mirrorOf(picture, changes);
    mirror.things.get(2).state = state;
    return isFighting(mirror);
  };
  assert.ok(fights("@..m", State.CHASE) && fights("@..p", State.IDLE, { pvp: true }));
  assert.ok(!fights("@..m", State.IDLE) && !fights("@........m", State.CHASE) && !fights("@..p", State.ATTACK));
  assert.ok(!fights("@..m", State.CHASE, { safe: true }));
});
