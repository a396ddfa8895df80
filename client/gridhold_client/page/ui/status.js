// What is always in view: health, effects, the party, a boss, the minimap and the quests.

import { t } from "../language.js";
import { doseLines, dosesOn } from "./describe.js";
import { button, coins, figure, fill, h, keyed, meter, set, tip, write } from "./dom.js";

/** @import { PartyMember } from "../net/protocol.js" */
/** @import { Dose } from "./describe.js" */
/** @import { Game } from "./hud.js" */

const BOSS_BAR_CELLS = 10; // a boss that is not yet fighting has a bar only this near
const UNDER_BARS = 0.45; // of a small screen's height: the bubble of a head above it may be covered
const SLOW_PING_MS = 250;

/** @param {Game} game */
export function vitals(game) {
  const { mirror } = game.client;
  const [name, level, gold] = [h("span", "name"), h("span", "gold"), h("span")];
  const [health, mana] = [meter("red", t("Health")), meter("blue", t("Mana"))];
  const experience = meter("violet thin", t("Experience"));
  tip(experience.element, () => {
    const { xp = 0, level = 1, next_level_xp: goal } = mirror.belongings ?? {};
    const rest = goal && t("{n} more to level {level}", { n: figure(goal - xp), level: level + 1 });
    return [
      [t("{n} experience", { n: figure(xp) }), "violet"],
      [rest || t("The highest level"), "dim"],
    ];
  });
  game.watch(["vitals", "welcome"], () => {
    write(name, mirror.me?.name ?? mirror.welcome?.name ?? "");
    if (mirror.me) health.show(mirror.me.hp, mirror.me.maxHp);
    mana.element.hidden = !mirror.maxMana;
    mana.show(mirror.mana, mirror.maxMana);
  });
  game.watch(["belongings"], () => {
    const owned = mirror.belongings;
    if (!owned) return;
    write(level, t("Lv {level}", { level: owned.level }));
    fill(gold, coins(owned.gold));
    const goal = owned.next_level_xp;
    experience.show(goal ? owned.xp - owned.level_xp : 1, goal ? goal - owned.level_xp : 1, "");
  });
  const [top, bottom] = [h("div", "row", name, level), h("div", "row", experience.element, gold)];
  return h("div", "vitals framed", top, health.element, mana.element, bottom);
}

/** @param {Game} game */
export function effects(game) {
  const { client, view } = game;
  const element = h("div", "effects");
  const show = keyed(element, (/** @type {Dose} */ dose) => {
    const [stacks, time, { icon, title, harmful }] = [h("b", "corner gold"), h("span"), dose.info];
    const box = h("div", "slot", icon ? view.icon(icon) : title.slice(0, 2), stacks);
    const element = set(h("div", `effect ${harmful ? "harmful" : ""}`, box, time), { role: "img" });
    tip(element, () => doseLines(dose));
    return {
      element,
      update(latest) {
        dose = latest;
        write(stacks, dose.stacks > 1 ? String(dose.stacks) : "");
        write(time, dose.time);
        set(element, { "aria-label": dose.title });
      },
    };
  });
  game.watch(["scene"], () => show([]));
  game.watch(["glance"], () => {
    const { me, scene } = client.mirror;
    show(me && scene ? dosesOn(me, scene, view.tick) : []);
  });
  return element;
}

/** The other members. Pressing one aims skills for friends at them. @param {Game} game */
export function party(game) {
  const { mirror, controls } = game.client;
  const element = set(h("div", "party"), { role: "group", "aria-label": t("Party") });
  let aimedAt = "";
  const isHere = (/** @type {PartyMember} */ member) => member.online && member.zone === game.zone();
  const show = keyed(element, (/** @type {PartyMember} */ member) => {
    const [name, level, marks, health] = [h("span", "name"), h("span", "gold"), h("span", "marks"), meter("green", "")];
    const choose = () => {
      aimedAt = aimedAt === member.name ? "" : member.name;
      refresh();
    };
    const element = button(h("span", "row", name, marks, level), choose, "member");
    element.append(set(health.element, { "aria-label": t("Health") }));
    element.addEventListener("contextmenu", () => game.client.open("player", member.name));
    const doses = () => member.effects.flatMap((effect) => mirror.scene?.effects[effect] ?? []);
    tip(element, () => [
      [member.name, "gold"],
      [member.leader ? t("Leader") : "", "orange"],
      [member.online ? member.zone_title : t("Offline"), "dim"],
      [
        doses()
          .map((it) => it.title)
          .join(", "),
        "",
      ],
    ]);
    return {
      element,
      update(latest) {
        member = latest;
        const seen = isHere(member) ? mirror.things.get(member.id) : null;
        const where = isHere(member) ? undefined : member.online ? member.zone_title : t("Offline");
        write(name, member.name);
        write(level, member.online ? String(member.level) : "");
        write(
          marks,
          doses()
            .slice(0, 3)
            .map((it) => (it.harmful ? "▼" : "▲"))
            .join(""),
        );
        marks.classList.toggle(
          "salmon",
          doses().some((it) => it.harmful),
        );
        health.show(seen?.hp ?? member.hp, seen?.maxHp ?? member.max_hp, where);
        name.classList.toggle("leader", member.leader);
        element.classList.toggle("away", !isHere(member));
        set(element, { "aria-pressed": String(aimedAt === member.name) });
      },
    };
  });
  function refresh() {
    const others = game.party().filter((member) => member.name !== mirror.welcome?.name);
    controls.friend = others.find((member) => member.name === aimedAt && isHere(member))?.id ?? null;
    show(others.map((member) => [member.name, member]));
  }
  game.watch(["glance"], refresh);
  return element;
}

/** @param {Game} game */
export function bossBar(game) {
  const { mirror } = game.client;
  const [name, health, cry] = [h("p"), meter("red", t("Health")), h("p", "cry")];
  const element = h("div", "boss outlined", name, health.element, cry);
  game.watch(["glance"], () => {
    const { me } = mirror;
    const away = (/** @type {{x: number, y: number}} */ it) => (me ? Math.hypot(it.x - me.x, it.y - me.y) : Infinity);
    const [boss] = [...mirror.things.values()]
      .filter((it) => it.kind.boss && !it.dead && (it.hp < it.maxHp || away(it) <= BOSS_BAR_CELLS))
      .sort((a, b) => away(a) - away(b));
    element.hidden = !boss;
    if (!boss) return;
    write(name, boss.name);
    const mayBeHidden = (game.view.locate(boss)?.y ?? 0) < UNDER_BARS * innerHeight;
    write(cry, mayBeHidden ? game.view.speechOf(boss) : "");
    health.show(boss.hp, boss.maxHp);
  });
  return element;
}

/** The minimap, with the connection's speed and the quests under it. @param {Game} game */
export function surroundings(game) {
  const { client, view } = game;
  const { mirror } = client;
  const picture = set(h("canvas"), { role: "img", "aria-label": t("Map") });
  const [zone, ping, fps, goals] = [h("p", "name"), h("span"), h("span"), h("ul")];
  const map = h("div", "minimap framed", picture, zone);
  const quests = set(h("section", "quests", h("h2", "", t("Quests")), goals), { "aria-label": t("Quests") });
  tip(map, () => [
    [mirror.scene?.title ?? "", "gold"],
    [mirror.me ? `${mirror.me.x}, ${mirror.me.y}` : "", "dim"],
  ]);
  game.watch(["scene"], () => write(zone, mirror.scene?.title ?? ""));
  game.watch(["belongings"], () => {
    fill(goals, ...(mirror.belongings?.goals ?? []).map((goal) => h("li", "", goal)));
    quests.hidden = !goals.children.length;
  });
  game.watch(["glance"], () => {
    if (view.ready) view.drawMinimap(picture);
    write(ping, t("{n} ms", { n: Math.round(client.pingMs ?? 0) }));
    ping.classList.toggle("salmon", (client.pingMs ?? 0) > SLOW_PING_MS);
    write(fps, t("{n} fps", { n: Math.round(view.fps) }));
  });
  return h("div", "surroundings", map, h("div", "speed row dim", ping, fps), quests);
}
