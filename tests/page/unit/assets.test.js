import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Assets, Gone } from "../../../client/gridhold_client/page/net/assets.js";
import { inflate, ownSha256 } from "../../../client/gridhold_client/page/net/bytes.js";
import { hashOf, until } from "./fakes.js";

const PIECE = 32 * 1024;

function file(size, seed = 1) {
  const data = Uint8Array.from({ length: size }, (_, at) => (at * seed) % 251);
  return { data, size, hash: hashOf(data) };
}

function rig(...files) {
  const [asked, saved] = [[], new Map()];
  const cache = { load: async (hash) => saved.get(hash), save: async (hash, data) => saved.set(hash, data) };
  const assets = new Assets(
    (request) => asked.push(request) > 0,
    cache,
    () => {},
  );
  const answer = (most = Infinity) => {
    while (asked.length && most--) {
      const { hash, offset } = asked.shift();
      assets.take({
        hash,
        offset,
        data: files.find((it) => it.hash === hash)?.data.slice(offset, offset + PIECE) ?? [],
      });
    }
  };
  return { assets, asked, saved, answer };
}

test("its own SHA-256 is right at every length of padding", () => {
  for (const size of [0, 1, 55, 56, 63, 64, 65, 119, 120, 100_000]) {
    assert.equal(Buffer.from(ownSha256(file(size).data)).toString("hex"), file(size).hash);
  }
});

test("unpacking stops at its limit, and at damage", async () => {
  const packed = deflateSync(new Uint8Array(100_000));
  assert.equal((await inflate(packed, 100_000)).length, 100_000);
  await assert.rejects(inflate(packed, 99_999));
  await assert.rejects(inflate(packed.subarray(0, 20), 100_000));
});

test("a download goes on where it was after a reconnection, and is cached", async () => {
  const art = file(40 * PIECE + 5);
  const { assets, asked, saved, answer } = rig(art);
  const coming = assets.get(art.hash, art.size);
  await until(() => asked.length);
  answer(10);
  assert.deepEqual([asked.length, assets.progress], [24, { done: 10 * PIECE, total: art.size }]);
  asked.length = 0;
  assets.reconnected();
  assets.newScene();
  assets.get(art.hash, art.size);
  assert.equal(asked[0].offset, 10 * PIECE);
  answer();
  assert.deepEqual([await coming, saved.get(art.hash)], [art.data, art.data]);
});

test("music waits for art, comes slowly, and is no part of the progress", async () => {
  const [music, art] = [file(9 * PIECE), file(3 * PIECE, 2)];
  const { assets, asked, answer } = rig(music, art);
  assets.get(music.hash, music.size, "later");
  await until(() => asked.length);
  assert.equal(asked.length, 2);
  const coming = assets.get(art.hash, art.size);
  await until(() => asked.length > 2);
  answer(5);
  assert.deepEqual([asked, assets.progress], [[], { done: art.size, total: art.size }]);
  await coming;
  assert.deepEqual(
    asked.map((it) => it.hash),
    [music.hash, music.hash],
  );
});

test("what is damaged, gone or too large is refused, and not kept", async () => {
  const art = file(10);
  const { assets, asked, saved, answer } = rig({ ...art, data: file(10, 2).data });
  const [damaged, gone] = [assets.get(art.hash, 10), assets.get("0".repeat(64), 10)];
  await until(() => asked.length === 2);
  answer();
  await Promise.all([assert.rejects(damaged, /damaged/), assert.rejects(gone, Gone)]);
  await assert.rejects(assets.get(art.hash, 2 ** 30), /too large/);
  assert.equal(saved.size, 0);
});
