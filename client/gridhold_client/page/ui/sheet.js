// The character sheet: class, stats, what is worn, effects, pets, skills and quests.

import { t } from "../language.js";
import { dosesOn, itemKind, itemLines, skillLines, slotTitle, statWords } from "./describe.js";
import { button, fill, frame, h, keyed, lines, meter, set, tip, write } from "./dom.js";

/** @import { Thing } from "../game/mirror.js" */
/** @import { BagItem } from "../net/protocol.js" */
/** @import { Dose } from "./describe.js" */
/** @import { Game } from "./hud.js" */

/** @param {Game} game @param {() => void} close */
export function sheetWindow(game, close) {
  const { client, view } = game;
  const { mirror } = client;
  const { element, body, rename } = frame("sheet", t("Hero"), close);
  const portrait = h("div", "portrait");
  const [stats, worn, effects, pets, skills, goals] = [h("dl"), h("div"), h("div"), h("div"), h("div"), h("ul")];
  const screenButton = (/** @type {string} */ label, /** @type {string} */ screen) =>
    button(label, () => [close(), client.open(screen)], screen === "class" ? "lit" : "");
  const chooseClass = screenButton(t("Choose a class"), "class");
  const chooseLook = screenButton(t("Change your look"), "look");
  const section = (/** @type {string} */ title, /** @type {HTMLElement} */ content) =>
    h("section", "", h("h3", "rule", title), content);
  body.append(
    h("div", "row", portrait, stats),
    chooseClass,
    chooseLook,
    section(t("Worn"), worn),
    section(t("Effects"), effects),
    section(t("Pets"), pets),
    section(t("Quests"), goals),
    section(t("Skills"), skills),
  );

  const showWorn = keyed(worn, (/** @type {[string, BagItem | undefined]} */ [slot, item]) => {
    const { scene } = mirror;
    const kind = item && scene && itemKind(item.kind, scene);
    const name = kind ? h("span", "name", kind.title) : h("span", "name vacant", scene && slotTitle(scene, slot));
    const element = h("div", "row line", h("span", "slot", kind && view.icon(kind.sprite)), name);
    if (kind) {
      const takeOff = button(t("Unequip"), () => client.use(item.uid));
      element.append(set(takeOff, { "aria-description": kind.title }));
      tip(name, () => (mirror.belongings ? itemLines(kind, scene, mirror.belongings, { worn: true }) : []));
    }
    return { element, update() {} };
  });

  const showEffects = keyed(effects, (/** @type {Dose} */ { info }) => {
    const [name, time] = [h("span", `name ${info.harmful ? "salmon" : "green"}`), h("span", "dim")];
    return {
      element: h("div", "", h("div", "row", name, time), h("p", "dim", info.description)),
      update(dose) {
        write(name, dose.title);
        write(time, dose.time);
      },
    };
  });

  const showPets = keyed(pets, (/** @type {Thing} */ pet) => {
    const [name, health] = [h("span", "name"), meter("green", pet.name)];
    const sendAway = button(t("Send away"), () => client.dismiss(pet.id), "lit");
    // Keep lies where Dismiss did, so a double click, or Enter twice, loses nothing.
    const toggle = button("", () => ask(Boolean(sendAway.hidden)));
    /** @param {boolean} asking */
    function ask(asking) {
      sendAway.hidden = !asking;
      health.element.hidden = asking;
      name.classList.toggle("salmon", asking);
      write(name, asking ? t("Gone for good?") : pet.name);
      write(toggle, asking ? t("Keep") : t("Dismiss"));
    }
    ask(false);
    const element = h("div", "row line pet", name, health.element, sendAway, toggle);
    return { element, update: ({ hp, maxHp }) => health.show(hp, maxHp) };
  });

  function refresh() {
    const { scene, belongings: owned } = mirror;
    if (element.hidden || !scene || !owned) return;
    const level = { level: owned.level, title: owned.class_title };
    rename(owned.class_title ? t("Level {level} {title}", level) : t("Level {level}", level));

    chooseClass.hidden = !owned.may_choose_class;
    chooseLook.hidden = !owned.may_choose_look;
    const shown = Object.entries(owned.stats).filter(
      ([name, value]) => !scene.stats[name]?.hidden && (name !== "mana" || value),
    );
    const words = shown.map(([name, value]) => statWords(scene, name, value));
    fill(stats, ...words.map(([title, value]) => h("div", "", h("dt", "dim", title), h("dd", "", value))));
    const items = new Set(owned.bag);
    showWorn(
      owned.slots.map((slot, index) => {
        const item = [...items].find((it) => it.slot === slot);
        if (item) items.delete(item);
        return [`${index} ${item?.uid} ${scene.title}`, [slot, item]];
      }),
    );
    fill(goals, ...owned.goals.map((goal) => h("li", "", goal)));
    const known = client.skills.bar.filter((skill) => skill !== null && skill !== undefined);
    const rows = known.map((skill) => [
      h("span", "slot", view.icon(skill.icon || "skill")),
      h("div", "", ...lines(skillLines(skill))),
    ]);
    fill(skills, ...rows.map((row) => h("div", "row line skill", ...row)));
  }
  game.watch(["belongings", "scene"], refresh);
  let pictured = "";
  game.watch(["glance"], () => {
    const { scene, me } = mirror;
    if (element.hidden || !scene || !me) return;
    const look = [me.kind.sprite, me.details.look, me.details.worn, scene.catalogue.hash].join();
    if (look !== pictured) fill(portrait, view.portrait(me));
    pictured = look;
    showEffects(dosesOn(me, scene, view.tick));
    showPets([...mirror.things.values()].filter((it) => it.details.owner === me.id && it.hp).map((pet) => [pet, pet]));
  });
  return { element, opened: refresh };
}
