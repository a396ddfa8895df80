// The first screen: joining as a guest, logging in or registering, and the wait for the world.

import { facts, worldTitle } from "../facts.js";
import { t } from "../language.js";
import { button, figure, fill, h, labelled, languagePicker, meter, set, touch, write } from "./dom.js";

/** @import { Client } from "../game/client.js" */
/** @import { WorldView } from "../world/view.js" */

const MIN_PASSWORD = 8;
const MOST_OFFERED = 3; // an older guest is reached by typing its name
const PIXEL_ART_WIDTH = 640; // a narrower picture is scaled without smoothing

/** The fields of an account, which a guest also fills in to register. */
export class AccountFields {
  name = set(h("input"), { maxlength: 16, autocomplete: "username", autocapitalize: "off", spellcheck: "false" });
  password = set(h("input"), { type: "password", maxlength: 128 });
  again = set(h("input"), { type: "password", maxlength: 128, autocomplete: "new-password" });
  error = set(h("p", "salmon"), { role: "alert" });

  /** @param {string} mode */
  rows(mode) {
    this.name.placeholder = mode === "guest" ? t("or leave it to us") : "";
    this.again.placeholder = t("the same password");
    this.password.autocomplete = mode === "login" ? "current-password" : "new-password";
    return [
      labelled(t("Name"), this.name),
      mode !== "guest" && labelled(t("Password"), this.password),
      mode === "register" && labelled(t("Again"), this.again),
    ];
  }

  /** Says what is wrong, if anything is. The server judges the name. @param {string} mode */
  check(mode) {
    const password = this.password.value;
    let problem = "";
    if (mode !== "guest" && !(this.name.value.trim() && password)) problem = t("Type your name and your password.");
    else if (mode === "register" && [...password].length < MIN_PASSWORD)
      problem = t("A password has at least {n} characters.", { n: MIN_PASSWORD });
    else if (mode === "register" && password !== this.again.value) problem = t("The two passwords differ.");
    write(this.error, problem);
    return !problem;
  }
}

export class Entry {
  element = h("div", "entry");
  #fields = new AccountFields();
  #invite = set(h("input"), { maxlength: 128, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  #card = h("div", "card framed");
  #wait = h("div", "card framed");
  #waitText = set(h("p", "dim"), { role: "status" });
  #progress = meter("brass", "");
  #picture = set(h("img", "cover"), { src: facts.picture, alt: "" });
  #mode = "guest";
  #notice = set(h("p", "salmon"), { role: "alert" });
  #isAnswer = false; // whether a refusal is of what the form has sent, and not the end of a stay
  #playing = false;
  #seenWorld = false;
  #client;
  #changeLanguage;

  /** @param {Client} client @param {WorldView} view @param {(tag: string) => unknown} changeLanguage */
  constructor(client, view, changeLanguage) {
    this.#client = client;
    this.#changeLanguage = changeLanguage;
    this.#invite.value = client.invite;
    addEventListener("hashchange", () => (this.#invite.value = client.invite));
    const picture = this.#picture;
    picture.addEventListener("load", () => picture.classList.toggle("pixels", picture.naturalWidth < PIXEL_ART_WIDTH));
    picture.addEventListener("error", () => (picture.hidden = true));
    client.on("loading", () => this.#showWait());
    view.on("frame", () => {
      if (!this.#playing || this.#seenWorld || !view.ready) return;
      this.#seenWorld = true;
      this.#showWait();
    });
    this.build();
  }

  build() {
    const cancel = button(t("Cancel"), () => this.#client.leave({ forget: false }));
    fill(this.#wait, this.#waitText, set(this.#progress.element, { "aria-label": t("Loading") }), cancel);
    const heading = h("h1", /[^ -~]/.test(worldTitle()) ? "fine" : "", worldTitle());
    fill(this.element, this.#picture, h("div", "column", heading, this.#card, this.#wait));
    this.#buildForm();
  }

  /** @param {boolean} playing */
  show(playing) {
    const closed = this.#client.status === "closed";
    this.#playing = playing;
    this.#seenWorld &&= playing;
    this.#isAnswer &&= !playing;
    if (playing) this.#fields.password.value = this.#fields.again.value = "";
    this.#card.hidden = !closed;
    this.#wait.hidden = closed;
    this.#showWait();
    if (!closed) return;
    this.#buildForm();
    write(this.#fields.error, this.#isAnswer ? this.#client.reason : "");
    write(this.#notice, this.#isAnswer ? "" : this.#client.reason);
    const first = /** @type {HTMLElement | null} */ (this.#card.querySelector(".resume")) ?? this.#fields.name;
    if (!touch.matches) first.focus();
  }

  #showWait() {
    const { loading, artError, reason } = this.#client;
    this.element.hidden = this.#seenWorld && !artError && !loading?.total;
    this.element.classList.toggle("between", this.#seenWorld);
    write(this.#waitText, artError || (loading ? fetching(loading) : reason || t("Connecting")));
    const share = loading?.total ? loading.done / loading.total : 0;
    this.#progress.show(share, 1, share ? `${Math.round(100 * share)}%` : "");
  }

  #buildForm() {
    const client = this.#client;
    const accounts = facts.accounts && client.private;
    /** @type {Record<string, string[]>} The tab and the button */
    const modes = {
      ...(facts.guests && { guest: [t("Guest"), t("Play as guest")] }),
      ...(accounts && { login: [t("Log in"), t("Enter the world")], register: [t("Register"), t("Create account")] }),
    };
    const mode = (this.#mode = this.#mode in modes ? this.#mode : (Object.keys(modes)[0] ?? ""));
    const tabs = Object.entries(modes).map(([each, [label]]) => {
      const choose = () => {
        this.#mode = each;
        write(this.#fields.error, "");
        this.#buildForm();
        if (!touch.matches) this.#fields.name.focus();
      };
      return set(button(label, choose, "tab"), { "aria-pressed": String(each === mode) });
    });
    const last = client.remembered?.name;
    const known = [...new Set([...(last ? [last] : []), ...client.guests])].slice(0, MOST_OFFERED);
    const offers = known.map((name, index) => {
      const label = name === last && client.code === "replaced" ? t("Play here") : t("Go on as {name}", { name });
      const goOn = () => {
        this.#isAnswer = false;
        if (name === last) client.resume();
        else client.joinAsGuest(name);
      };
      return button(label, goOn, index ? "" : "lit resume");
    });
    const asksInvite = facts.invite && mode !== "login" && (!client.invite || (this.#isAnswer && client.reason));
    const form = h(
      "form",
      "",
      ...this.#fields.rows(mode),
      asksInvite && labelled(t("Invite"), this.#invite),
      this.#fields.error,
      h("button", known.length ? "" : "lit", modes[mode]?.[1]),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#join();
    });
    fill(
      this.#card,
      this.#notice,
      ...offers,
      known.length > 0 && h("p", "rule dim", t("or start anew")),
      tabs.length > 1 && h("div", "row", ...tabs),
      Boolean(mode) && form,
      !client.private && h("p", "dim", t("This link is not encrypted, so only guests can play from it.")),
      languagePicker(this.#changeLanguage),
    );
  }

  #join() {
    const [client, fields] = [this.#client, this.#fields];
    if (!fields.check(this.#mode)) return;
    const name = fields.name.value.trim();
    client.invite = this.#invite.value.trim();
    this.#isAnswer = true;
    if (this.#mode === "guest") client.joinAsGuest(name);
    else if (this.#mode === "login") client.login(name, fields.password.value);
    else client.register(name, fields.password.value);
  }
}

/** @param {{done: number, total: number}} bytes */
function fetching({ done, total }) {
  const kib = (/** @type {number} */ bytes) => figure(Math.round(bytes / 1024));
  if (!total) return t("Loading");
  return t("Fetching the map and its art: {done} of {total} KiB", { done: kib(done), total: kib(total) });
}
