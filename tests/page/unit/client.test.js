import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../../client/gridhold_client/page/game/client.js";
import { Op } from "../../../client/gridhold_client/page/game/events.js";
import { browser, until } from "./fakes.js";

const LAN = "http://192.168.0.5:8765/";

async function playing(t, url, welcome) {
  const [sockets, client] = [browser(t, url), new Client()];
  client.joinAsGuest("mina");
  await sockets[0].admit(client, welcome);
  return { sockets, client };
}

/** In steps, as a timer that a timer sets does not run within one. */
function pass(t, seconds) {
  for (let tenths = 0; tenths < seconds * 10; tenths++) t.mock.timers.tick(100);
}

test("the hello has the link's invite and the language, and goes to the page's own folder", (t) => {
  const sockets = browser(t, "https://game.test/castle/?a#invite=a%20b");
  new Client({ language: "ko" }).joinAsGuest("미나");
  assert.equal(sockets[0].url, "wss://game.test/castle/");
  assert.deepEqual(sockets[0].open(), {
    type: "hello",
    version: 2,
    mode: "guest",
    name: "미나",
    invite: "a b",
    language: "ko",
  });
});

test("a local key joins, and is taken out of the address bar", (t) => {
  const sockets = browser(t, "http://127.0.0.1:1/#key=secret&name=ann");
  assert.ok(new Client().resume());
  assert.deepEqual(sockets[0].open(), { type: "hello", version: 2, mode: "local", token: "secret", name: "ann" });
  assert.deepEqual(globalThis.history.replaceState.mock.calls[0].arguments, [null, "", "/"]);
});

test("no password or key goes over plain HTTP beyond loopback", async (t) => {
  for (const url of [`${LAN}#key=k`, "http://localhost.game.test/#key=k", "http://127.0.0.1.game.test/#key=k"]) {
    const [sockets, client] = [browser(t, url), new Client()];
    for (const join of ["login", "register", "resume"]) {
      client[join]("ann", "a password");
      assert.deepEqual([client.private, client.status, client.code, sockets], [false, "closed", "insecure", []]);
    }
    t.mock.timers.reset();
  }
  const { sockets, client } = await playing(t, LAN);
  assert.match(await client.upgrade("mina", "a password"), /not encrypted/);
  assert.ok(!sockets[0].sent.some((request) => request.password));
});

test("an account is not moved to plain HTTP, and a guest is", async (t) => {
  for (const guest of [false, true]) {
    const { sockets, client } = await playing(t, undefined, { guest });
    sockets[0].goodbye("moved", { url: "wss://192.168.0.5:2/#sha256=00", token: "ticket" });
    assert.deepEqual(
      [client.status, sockets[1]?.url],
      guest ? ["moving", "ws://192.168.0.5:2/"] : ["closed", undefined],
    );
    t.mock.timers.reset();
  }
});

test("a ticket is tried once, and then the old token", async (t) => {
  const { sockets, client } = await playing(t);
  sockets[0].goodbye("moved", { url: "ws://localhost:2", token: "ticket" });
  assert.equal(sockets[1].open().token, "ticket");
  sockets[1].goodbye("expired");
  pass(t, 1);
  assert.deepEqual([sockets[2].url, (await sockets[2].admit(client)).token], ["ws://localhost:8765/", "first"]);
});

test("servers that send the player round in a circle are given up", async (t) => {
  const { sockets, client } = await playing(t);
  for (let turn = 0; turn < 6; turn++) sockets.at(-1).goodbye("moved", { url: "ws://localhost:2" });
  assert.match(client.reason, /keep sending you on/);
});

test("it resumes after any length of outage, and at once when the network is back", async (t) => {
  const { sockets, client } = await playing(t);
  const { applied } = client.use(2n ** 62n);
  assert.equal(sockets[0].sent.at(-1).uid, 2n ** 62n);
  sockets[0].goodbye("shutdown");
  assert.deepEqual([await applied, client.status, client.reason], [false, "reconnecting", "Because shutdown."]);
  pass(t, 3600);
  sockets.at(-1).onclose?.();
  globalThis.dispatchEvent(new Event("online"));
  assert.equal((await sockets.at(-1).admit(client)).token, "first");
});

test("a socket that went dead in a sleep is found out within seconds of waking", async (t) => {
  const { sockets, client } = await playing(t);
  globalThis.document.dispatchEvent(new Event("visibilitychange"));
  pass(t, 4.5);
  assert.deepEqual([sockets[0].isClosed, client.status, sockets.length], [true, "reconnecting", 2]);
});

test("a hidden tab goes on pinging, though timers that timers set run once a minute", async (t) => {
  const { sockets, client } = await playing(t);
  const set = globalThis.setTimeout;
  let isInTimer = false;
  const asTimer = (callback) => () => {
    isInTimer = true;
    callback();
    isInTimer = false;
  };
  const slowed = t.mock.method(globalThis, "setTimeout", (call, ms) => set(asTimer(call), isInTimer ? 60_000 : ms));
  for (let beat = 0; beat < 20; beat++) {
    sockets[0].say({ type: "pong", nonce: sockets[0].sent.pop().nonce });
    pass(t, 2);
    assert.equal(sockets[0].sent.at(-1).type, "ping");
  }
  slowed.mock.restore();
  assert.equal(client.status, "playing");
});

test("a final goodbye is shown, and not argued with", async (t) => {
  for (const code of ["replaced", "kicked", "banned", "flood", "version", "newer"]) {
    const { sockets, client } = await playing(t);
    sockets[0].goodbye(code);
    pass(t, 30);
    client.retryNow();
    assert.deepEqual([client.status, client.reason, sockets.length], ["closed", `Because ${code}.`, 1]);
    t.mock.timers.reset();
  }
});

test("a tab that slept through being replaced does not take the character back", async (t) => {
  const { sockets, client } = await playing(t);
  const other = new Client();
  assert.ok(other.resume());
  assert.equal((await sockets[1].admit(other)).token, "first");
  sockets[0].onclose();
  pass(t, 1);
  assert.deepEqual([client.code, other.status, sockets.length], ["replaced", "playing", 2]);
});

test("a guest who left comes back by name, or anew if the server has forgotten", async (t) => {
  const { sockets, client } = await playing(t, undefined, { name: "mina2" });
  client.leave({ forget: true });
  assert.deepEqual([client.resume(), client.guests], [false, ["mina2"]]);
  client.joinAsGuest("Mina");
  assert.equal(sockets[1].open().token, "first");
  sockets[1].goodbye("expired");
  assert.deepEqual([sockets[2].open().mode, client.status], ["guest", "connecting"]);
});

test("an account takes its guest's place, and logging out forgets its token", async (t) => {
  const { sockets, client } = await playing(t);
  const refused = client.upgrade("ann", "x");
  sockets[0].say({ type: "notice", answers: "register", text: "Too short." });
  assert.equal(await refused, "Too short.");
  const made = client.upgrade("ann", "a password");
  sockets[0].welcome({ name: "ann", token: "second", guest: false });
  assert.deepEqual([await made, client.guests, client.remembered], ["", [], { name: "ann", guest: false }]);
  client.leave({ forget: true });
  assert.equal(globalThis.localStorage.getItem("gridhold/undefined/characters"), "[]");
});

test("what the server would hang up on is refused with a sentence", async (t) => {
  const { sockets, client } = await playing(t);
  const notices = [];
  client.on("notice", ({ text }) => notices.push(text));
  assert.ok(client.chat("🗡".repeat(200)) && !client.chat("a".repeat(201)));
  assert.equal(client.press(1, "ok", Object.fromEntries([..."abcd"].map((key) => [key, "성".repeat(200)]))).seq, 0);
  assert.deepEqual([notices.length, sockets[0].sent.at(-1).type], [2, "chat"]);
  client.login("a".repeat(65), "a password");
  assert.equal(client.reason, "That name is too long.");
});

test("what follows a scene waits for it, and a newer scene replaces it", async (t) => {
  const { sockets, client } = await playing(t);
  const heard = [];
  client.on("message", (message) => heard.push(message.zone ?? message.type));
  sockets[0].showScene({ zone: "cave" });
  sockets[0].say({ type: "panel", parts: [{}] }, { type: "belongings", gold: 1, xp: 2 });
  const held = client.act("step", { direction: 2 });
  sockets[0].showScene({ zone: "crypt", copy_number: 3 });
  sockets[0].say({ type: "belongings", gold: 5 }, { type: "weather" });
  await until(() => !client.loading);
  assert.deepEqual([heard, await held.applied], [["belongings", "crypt", "belongings", "weather"], false]);
  assert.deepEqual(client.mirror.belongings, { type: "belongings", gold: 5, xp: 2 });
  const { seq, applied } = client.act("step", { direction: 2 });
  sockets[0].say([1, Op.APPLIED, seq]);
  assert.deepEqual([await applied, sockets[0].sent.filter((it) => it.seq).map((it) => it.zone)], [true, ["crypt#3"]]);
});

test("stats that changed are merged, and a whole set replaces them", async (t) => {
  const { sockets, client } = await playing(t);
  sockets[0].say({ type: "belongings", stats: { hp: 9, luck: 1 } }, { type: "belongings", changed_stats: { hp: 5 } });
  assert.deepEqual(client.mirror.belongings, { type: "belongings", stats: { hp: 5, luck: 1 } });
  sockets[0].say({ type: "belongings", stats: { hp: 5 } });
  assert.deepEqual({ ...client.mirror.belongings.stats }, { hp: 5 });
});

test("a frame that makes no sense ends the connection with a sentence", async (t) => {
  const { sockets, client } = await playing(t);
  t.mock.method(console, "error", () => {});
  sockets[0].say([1, Op.HURT, 99, 1]);
  assert.deepEqual([client.status, client.code], ["closed", "protocol"]);
});

test("an old browser is told so before it connects", (t) => {
  const [sockets, client, { DecompressionStream }] = [browser(t), new Client(), globalThis];
  t.after(() => Object.assign(globalThis, { DecompressionStream }));
  delete globalThis.DecompressionStream;
  client.joinAsGuest();
  assert.deepEqual([sockets, client.reason.includes("too old")], [[], true]);
});

test("a first screen that outlasted an upgrade reloads on joining, and not again if a cache repeats it", async (t) => {
  const sockets = browser(t);
  let answered = 0;
  globalThis.fetch = async () => ({ json: () => (answered++, { version: "newer" }) });
  for (const visit of [0, 1]) {
    const client = new Client();
    client.joinAsGuest("mina");
    await sockets[visit].admit(client);
    await until(() => answered > visit);
    assert.equal(globalThis.location.reload.mock.callCount(), 1);
  }
});
