// The wire's messages, with its own keys. docs/developing/protocol.md says what each means. This file is never served.

export type Uid = number | bigint;
export type Frame = any[];

export interface Hello {
  mode: "guest" | "login" | "register" | "resume" | "local";
  name?: string;
  password?: string;
  token?: string;
  invite?: string;
}
export interface Welcome {
  type: "welcome";
  world: string;
  name: string;
  token: string;
  guest: boolean;
  admin: boolean;
  language: string;
  languages: Record<string, string>;
}
export interface Goodbye {
  type: "goodbye";
  code: string;
  reason: string;
  url: string;
  token: string;
}
export interface Piece {
  type: "piece";
  hash: string;
  offset: number;
  data: Uint8Array;
}
export interface Pong {
  type: "pong";
  nonce: number;
}
export interface ChatLine {
  type: "chat";
  channel: string;
  sender: string;
  to: string;
  text: string;
}
export interface Notice {
  type: "notice";
  tone: string;
  answers: string | null;
  topic: string;
  text: string;
}
export interface Sound {
  type: "sound";
  name: string;
}

export interface Kind {
  name: string;
  title: string;
  category: string;
  sprite: string;
  max_hp: number;
  boss: boolean;
  slot: string | null;
  description: string;
  side: string;
  walks: boolean;
  stats: [string, number][];
  requires: string;
  needs: { level: number; classes: string[]; stats: [string, number][] } | null;
  stack: number;
  music: string;
}
export interface Skill {
  name: string;
  title: string;
  shape: string;
  friendly: boolean;
  description: string;
  icon: string;
  range: number;
  radius: number;
  cost: number;
  windup_ms: number;
  cooldown_ms: number;
  bar_name: string;
  sound: string;
}
export interface Stat {
  title: string;
  percent: boolean;
  hidden: boolean;
}
export interface Effect {
  title: string;
  description: string;
  tint: string;
  icon: string;
  harmful: boolean;
}
export type SheetFrame = [
  x: number,
  y: number,
  width: number,
  height: number,
  left: number,
  top: number,
  ms: number,
  mirrored: boolean,
  degrees: number,
  glow: number,
];
export interface Sheet {
  cell_pixels: number;
  frame: [number, number];
  animations: Record<string, SheetFrame[][]>;
  shoots: boolean;
}
export interface AssetRef {
  hash: string;
  size: number;
}
export interface Catalogue {
  kinds: Kind[];
  skills: Skill[];
  sprites: Record<string, string>;
  sheets: Record<string, Sheet>;
  cell_pixels: number;
  assets: Record<string, number>;
  stats: Record<string, Stat>;
  slots: string[];
  slot_titles?: Record<string, string>;
  effects: Record<string, Effect>;
  sides: Record<string, { enemies: string[] }>;
  screens: string[];
  sounds: Record<string, AssetRef & { long: boolean }>;
}
export interface Portal {
  x: number;
  y: number;
  width: number;
  height: number;
  zone: string;
  title: string;
}
export interface Chart {
  width: number;
  height: number;
  terrain: Uint8Array;
  portals: Portal[];
  scenery: string | null;
  assets: Record<string, number>;
  music: string;
}
export interface SceneHead {
  type: "scene";
  zone: string;
  copy_number: number;
  title: string;
  you: number;
  safe: boolean;
  pvp: boolean;
  catalogue: AssetRef;
  chart: AssetRef;
}
/** A head with its catalogue and chart. Its `terrain` is unpacked. */
export interface Scene extends SceneHead, Catalogue, Chart {}

export interface Details {
  name?: string;
  level?: number;
  max_hp?: number;
  effects?: string[];
  doses?: [number, number][];
  blocks?: string[];
  side?: string;
  owner?: number;
  guild?: string;
  look?: string;
  worn?: string[];
  amount?: number;
  uid?: Uid;
  reserved?: number[];
  flight?: number[];
  radius?: number;
  ticks?: [number, number];
  harmless?: boolean;
}

export interface BagItem {
  uid: Uid;
  kind: string;
  slot: string;
  count: number;
}
export interface Belongings {
  type: "belongings";
  gold: number;
  xp: number;
  level: number;
  level_xp: number;
  next_level_xp: number | null;
  stats: Record<string, number>;
  changed_stats?: Record<string, number>;
  bag: BagItem[];
  bag_size: number;
  skills: string[];
  hotkeys: string[];
  slots: string[];
  class_name: string;
  class_title: string;
  may_choose_class: boolean;
  may_choose_look: boolean;
  goals: string[];
}

export interface Choice {
  action: string;
  text: string;
  details: string;
  icon: string;
  item: string;
  price: number | null;
  count: number;
  dimmed: boolean;
  disabled: boolean;
  once: boolean;
  chat: string;
}
export interface Words {
  part: "text";
  text: string;
}
export interface Tiles {
  part: "grid";
  choices: Choice[];
  title: string;
  gold: number | null;
  ticked: boolean;
}
export interface Buttons {
  part: "buttons";
  choices: Choice[];
}
export interface Table {
  part: "table";
  columns: string[];
  rows: string[][];
  numeric: boolean[];
}
export interface Bar {
  part: "progress";
  share: number;
  text: string;
  figure: string;
}
export interface TextField {
  part: "text_field";
  name: string;
  label: string;
  value: string;
  most: number;
}
export interface NumberField {
  part: "number_field";
  name: string;
  label: string;
  value: number | null;
  least: number;
  most: number;
  if_empty: string;
}
export type Part = Words | Tiles | Buttons | Table | Bar | TextField | NumberField;
export interface Panel {
  type: "panel";
  number: number;
  name: string;
  title: string;
  optional: boolean;
  parts: Part[];
}

export interface PartyMember {
  name: string;
  leader: boolean;
  online: boolean;
  zone: string;
  zone_title: string;
  id: number;
  x: number;
  y: number;
  level: number;
  hp: number;
  max_hp: number;
  effects: string[];
}
export interface Party {
  type: "party";
  members: PartyMember[];
}
export interface Invitation {
  type: "invitation";
  number: number;
  topic: string;
  sender: string;
  text: string;
  seconds: number;
  choices: Choice[];
}

type Plain = Welcome | Goodbye | Belongings | ChatLine | Notice | Sound | Panel | Party | Invitation;
export type Message = Plain | SceneHead | Piece | Pong;
/** What a mirror is given. */
export type Ready = Plain | Scene | Frame;

export interface Tile {
  frames: { image: number; rect: [number, number, number, number]; duration_ms?: number }[];
  size: [number, number];
  transpose?: boolean;
  flip_x?: boolean;
  flip_y?: boolean;
  degrees?: number;
  offset?: [number, number];
}
export interface Layer {
  above?: boolean;
  sorted?: boolean;
  tint?: number[];
  offset?: [number, number];
  stamps?: [number, number, number][];
  repeat_x?: boolean;
  repeat_y?: boolean;
  cells?: Uint16Array;
}
export interface Scenery {
  width: number;
  height: number;
  cell_width: number;
  cell_height: number;
  background?: number[];
  leftwards?: boolean;
  upwards?: boolean;
  images: { hash: string; transparent?: number[] }[];
  tiles: Tile[];
  layers: Layer[];
}
