/** The part of msgpack that the protocol uses. An integer that a number cannot hold exactly is a BigInt. */

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });
const toUtf8 = new TextEncoder();
const MAX_DEPTH = 64;

/** Reads one value after another. Bad or missing bytes throw. */
export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.at = 0;
  }

  /** @param {number} length */
  take(length) {
    return this.bytes.subarray(this.#pass(length), this.at);
  }

  /** @returns {any} */
  value(depth = 0) {
    const { view } = this;
    const tag = view.getUint8(this.at++);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.#map(tag & 15, depth);
    if (tag < 0xa0) return this.#array(tag & 15, depth);
    if (tag < 0xc0) return utf8.decode(this.take(tag & 31));
    if (tag >= 0xe0) return tag - 256;
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag >= 0xc4 && tag <= 0xc6) return this.take(this.#unsigned(tag - 0xc4));
    if (tag === 0xca) return view.getFloat32(this.#pass(4));
    if (tag === 0xcb) return view.getFloat64(this.#pass(8));
    if (tag >= 0xcc && tag <= 0xce) return this.#unsigned(tag - 0xcc);
    if (tag === 0xcf) return narrowed(view.getBigUint64(this.#pass(8)));
    if (tag === 0xd0) return view.getInt8(this.#pass(1));
    if (tag === 0xd1) return view.getInt16(this.#pass(2));
    if (tag === 0xd2) return view.getInt32(this.#pass(4));
    if (tag === 0xd3) return narrowed(view.getBigInt64(this.#pass(8)));
    if (tag >= 0xd9 && tag <= 0xdb) return utf8.decode(this.take(this.#unsigned(tag - 0xd9)));
    if (tag === 0xdc || tag === 0xdd) return this.#array(this.#unsigned(tag - 0xdb), depth);
    if (tag === 0xde || tag === 0xdf) return this.#map(this.#unsigned(tag - 0xdd), depth);
    throw new TypeError("a msgpack type that the protocol does not use");
  }

  /** Moves on, and gives the place where it was. @param {number} length */
  #pass(length) {
    const start = this.at;
    if ((this.at += length) > this.bytes.length) throw new RangeError("msgpack that is cut short");
    return start;
  }

  /** @param {number} power the width in bytes is two to this */
  #unsigned(power) {
    const at = this.#pass(1 << power);
    return power === 0 ? this.view.getUint8(at) : power === 1 ? this.view.getUint16(at) : this.view.getUint32(at);
  }

  /** @param {number} length @param {number} depth */
  #array(length, depth) {
    if (depth > MAX_DEPTH) throw new RangeError("msgpack that is nested too deeply");
    const values = [];
    while (length--) values.push(this.value(depth + 1));
    return values;
  }

  /** It has no prototype, since an author may call a sprite "constructor". @param {number} length @param {number} depth */
  #map(length, depth) {
    const map = Object.create(null);
    const flat = this.#array(2 * length, depth);
    for (let at = 0; at < flat.length; at += 2) map[flat[at]] = flat[at + 1];
    return map;
  }
}

/** @param {bigint} integer */
function narrowed(integer) {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  const reader = new Reader(bytes);
  const value = reader.value();
  if (reader.at !== bytes.length) throw new RangeError("bytes after a msgpack value");
  return value;
}

/** In its shortest form. A key whose value is undefined is left out. @param {unknown} value */
export function encode(value) {
  /** @type {number[]} */
  const out = [];
  write(out, value);
  return Uint8Array.from(out);
}

/** @param {number[]} out @param {unknown} value */
function write(out, value) {
  if (value === null || value === undefined) out.push(0xc0);
  else if (typeof value === "boolean") out.push(value ? 0xc3 : 0xc2);
  else if (typeof value === "bigint" || Number.isSafeInteger(value))
    writeInteger(out, BigInt(/** @type {number} */ (value)));
  else if (typeof value === "number") {
    const view = new DataView(new ArrayBuffer(8));
    view.setFloat64(0, value);
    out.push(0xcb, ...new Uint8Array(view.buffer));
  } else if (typeof value === "string" || value instanceof Uint8Array) {
    const isText = typeof value === "string";
    const bytes = isText ? toUtf8.encode(value) : value;
    if (isText && bytes.length < 32) out.push(0xa0 + bytes.length);
    else writeSized(out, isText ? 0xd9 : 0xc4, BigInt(bytes.length), 0);
    for (const byte of bytes) out.push(byte);
  } else {
    const isArray = Array.isArray(value);
    const items = isArray ? value : Object.entries(value).filter((entry) => entry[1] !== undefined);
    if (items.length < 16) out.push((isArray ? 0x90 : 0x80) + items.length);
    else writeSized(out, isArray ? 0xdb : 0xdd, BigInt(items.length), 1);
    for (const item of isArray ? items : items.flat()) write(out, item);
  }
}

/** @param {number[]} out @param {bigint} integer */
function writeInteger(out, integer) {
  if (integer >= -32 && integer < 128) out.push(Number(integer) & 255);
  else writeSized(out, integer < 0 ? 0xd0 : 0xcc, integer, 0);
}

/**
 * An integer in the fewest of 1, 2, 4 or 8 bytes, which have the tags from `tag` on.
 * @param {number[]} out @param {number} tag @param {bigint} integer @param {number} power of the least width
 */
function writeSized(out, tag, integer, power) {
  while ((integer < 0 ? BigInt.asIntN(8 << power, integer) : BigInt.asUintN(8 << power, integer)) !== integer) {
    if (++power > 3) throw new RangeError("an integer of over 64 bits");
  }
  out.push(tag + power);
  for (let shift = (8 << power) - 8; shift >= 0; shift -= 8) out.push(Number((integer >> BigInt(shift)) & 255n));
}
