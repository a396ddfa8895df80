// The benchmark workload (docs/hosting/performance.md) written for Colyseus, as the peer to measure against.
// It is kept lean: typed arrays, sleeping monsters, no database, no accounts, no loot.
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { readFileSync } from "node:fs";

const { map, monsters, port, views } = JSON.parse(process.argv[2]);
const TICK_MS = 50, CHUNK = 16, SEARCH = 5, GIVE_UP = 10, PLAYER_STEP = 4, MONSTER_STEP = 6, RESPAWN = 100, SWING = 4;
const DX = [0, 1, 0, -1], DY = [-1, 0, 1, 0];
Encoder.BUFFER_SIZE = 32 << 20;

const rows = readFileSync(map, "utf8").trim().split("\n").slice(4);
const W = rows[0].length, H = rows.length, CW = Math.ceil(W / CHUNK), CH = Math.ceil(H / CHUNK);
const blocked = Uint8Array.from(rows.join(""), (c) => c !== ".");
const occupied = new Array(W * H).fill(null);
const free = (x, y) => x >= 0 && y >= 0 && x < W && y < H && !blocked[y * W + x] && !occupied[y * W + x];
const random = (n) => Math.floor(Math.random() * n);

const Body = schema({ x: t.uint16(), y: t.uint16(), facing: t.uint8(), state: t.uint8(), hp: t.uint16(), kind: t.uint8() }, "Body");
const Area = schema({ bodies: t.map(Body) }, "Area");
// Two ways to use StateView; run.mjs reports the cheaper one.
const perChunk = views === "chunk";
const State = schema(perChunk ? { areas: t.map(Area).view() } : { bodies: t.map(Body).view() }, "State");

const seen = new Int32Array(W * H), cost = new Int16Array(W * H), from = new Int32Array(W * H);
let search = 0;
/** First cell of a shortest path of at most GIVE_UP cells, or -1. */
function firstStep(sx, sy, gx, gy) {
  const start = sy * W + sx, goal = gy * W + gx, open = [];
  seen[start] = ++search; cost[start] = 0;
  open[Math.abs(gx - sx) + Math.abs(gy - sy)] = [start];
  for (let f = 0; f < GIVE_UP; f++) {
    while (open[f]?.length) {
      let cell = open[f].pop();
      if (cell === goal) {
        if (cell === start) return -1;
        while (from[cell] !== start) cell = from[cell];
        return cell;
      }
      for (let d = 0; d < 4; d++) {
        const x = (cell % W) + DX[d], y = Math.floor(cell / W) + DY[d], next = y * W + x, g = cost[cell] + 1;
        if (!((x === gx && y === gy) || free(x, y)) || (seen[next] === search && cost[next] <= g)) continue;
        seen[next] = search; cost[next] = g; from[next] = cell;
        (open[g + Math.abs(gx - x) + Math.abs(gy - y)] ??= []).push(next);
      }
    }
  }
  return -1;
}

class Field extends Room {
  patchRate = null;
  autoDispose = false;
  seatReservationTimeout = 120;

  onCreate() {
    this.state = new State();
    this.tick = 0; this.nextId = 0; this.players = new Map(); this.monsters = new Set(); this.respawns = [];
    this.counts = { playerSteps: 0, monsterSteps: 0, attacks: 0, kills: 0, tickMs: [] };
    this.chunks = Array.from({ length: CW * CH }, () => ({ members: new Set(), players: new Set(), watchers: new Set(), area: new Area() }));
    this.chunks.forEach((chunk, i) => {
      const cx = i % CW, cy = Math.floor(i / CW);
      chunk.around = this.chunks.filter((_, j) => Math.abs((j % CW) - cx) <= 1 && Math.abs(Math.floor(j / CW) - cy) <= 1);
      if (perChunk) this.state.areas.set(String(i), chunk.area);
    });
    for (let i = 0; i < monsters; i++) this.monsters.add(this.spawn(1));
    this.onMessage(0, (client, input) => { this.players.get(client).queue.push(input); });
    this.setTimestep(() => this.step(), TICK_MS);
    process.on("message", () => {
      process.send({ ...this.counts, cpu: process.cpuUsage(), rss: process.memoryUsage.rss(), players: this.clients.length });
      this.counts = { playerSteps: 0, monsterSteps: 0, attacks: 0, kills: 0, tickMs: [] };
    });
  }

  spawn(kind, view = null) {
    let x, y;
    do { x = random(W); y = random(H); } while (!free(x, y));
    const body = new Body({ x, y, facing: 0, state: 0, hp: 60000, kind });
    const who = { id: String(this.nextId++), x, y, body, view, queue: [], chunk: null, target: null, goal: null, wake: this.tick + random(20), searchAt: 0 };
    occupied[y * W + x] = who;
    this.enter(who);
    return who;
  }

  /** One hit kills a monster next to the player; another spawns five seconds later. */
  swing(player) {
    player.body.state = player.body.state === 2 ? 3 : 2;
    for (let d = 0; d < 4; d++) {
      const x = player.x + DX[d], victim = x >= 0 && x < W && occupied[(player.y + DY[d]) * W + x];
      if (!victim || victim.view) continue;
      occupied[victim.y * W + victim.x] = null;
      victim.chunk.members.delete(victim); this.monsters.delete(victim);
      (perChunk ? victim.chunk.area : this.state).bodies.delete(victim.id);
      this.respawns.push(this.tick + RESPAWN); this.counts.kills++;
      return;
    }
  }

  onJoin(client) {
    client.view = new StateView();
    this.players.set(client, this.spawn(0, client.view));
  }

  /** Moves `who` into the chunk under it, and updates every view that this changes. */
  enter(who) {
    const old = who.chunk, chunk = this.chunks[Math.floor(who.y / CHUNK) * CW + Math.floor(who.x / CHUNK)];
    if (old === chunk) return;
    old?.members.delete(who); chunk.members.add(who); who.chunk = chunk;
    if (perChunk) {
      if (old) { old.area.bodies.delete(who.id); who.body = who.body.clone(); }
      chunk.area.bodies.set(who.id, who.body);
    } else {
      if (!old) this.state.bodies.set(who.id, who.body);
      for (const view of old?.watchers ?? []) if (!chunk.watchers.has(view)) view.remove(who.body);
      for (const view of chunk.watchers) if (!old?.watchers.has(view)) view.add(who.body);
    }
    if (!who.view) return;
    old?.players.delete(who); chunk.players.add(who);
    for (const gone of old?.around ?? []) if (!chunk.around.includes(gone)) {
      gone.watchers.delete(who.view);
      if (perChunk) who.view.remove(gone.area); else for (const other of gone.members) who.view.remove(other.body);
    }
    for (const come of chunk.around) if (!come.watchers.has(who.view)) {
      come.watchers.add(who.view);
      if (perChunk) who.view.add(come.area); else for (const other of come.members) who.view.add(other.body);
    }
  }

  move(who, x, y) {
    if (!free(x, y)) return false;
    occupied[who.y * W + who.x] = null; occupied[y * W + x] = who;
    who.body.facing = x > who.x ? 1 : x < who.x ? 3 : y > who.y ? 2 : 0;
    who.x = who.body.x = x; who.y = who.body.y = y; who.body.state = 1;
    this.enter(who);
    return true;
  }

  think(monster) {
    const { x, y } = monster;
    if (!monster.target && this.tick >= monster.searchAt) {
      monster.searchAt = this.tick + 20;
      let nearest = SEARCH ** 2 + 1;
      for (const chunk of monster.chunk.around) for (const player of chunk.players) {
        const distance = (player.x - x) ** 2 + (player.y - y) ** 2;
        if (distance < nearest) { nearest = distance; monster.target = player; }
      }
    }
    const goal = monster.target ?? monster.goal;
    if (!goal) {
      if (Math.random() < 0.3) monster.goal = { x: x + random(9) - 4, y: y + random(9) - 4 };
      if (monster.goal && !free(monster.goal.x, monster.goal.y)) monster.goal = null;
      monster.body.state = 0;
      return 20;
    }
    if (monster.target && Math.abs(goal.x - x) + Math.abs(goal.y - y) === 1) {
      monster.body.state = monster.body.state === 2 ? 3 : 2;
      goal.body.hp--; this.counts.attacks++;
      return 20;
    }
    const next = firstStep(x, y, goal.x, goal.y);
    if (next >= 0 && this.move(monster, next % W, Math.floor(next / W))) this.counts.monsterSteps++;
    else monster.target = monster.goal = null;
    return MONSTER_STEP;
  }

  step() {
    const began = performance.now();
    this.tick++;
    for (const player of this.players.values()) {
      if (!player.queue.length || this.tick < player.wake) continue;
      const d = player.queue.pop();
      player.queue.length = 0;
      if (d === SWING) this.swing(player);
      else if (this.move(player, player.x + DX[d], player.y + DY[d])) { player.wake = this.tick + PLAYER_STEP - 1; this.counts.playerSteps++; }
    }
    while (this.respawns[0] <= this.tick) { this.respawns.shift(); this.monsters.add(this.spawn(1)); }
    for (const monster of this.monsters)
      if (this.tick >= monster.wake && monster.chunk.watchers.size) monster.wake = this.tick + this.think(monster);
    this.broadcastPatch();
    this.counts.tickMs.push(performance.now() - began);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define("field", Field);
await server.listen(port, "127.0.0.1");
process.send("listening");
