// What the server has written into the page, for use before there is a connection.

import { language } from "./language.js";

/**
 * @typedef {object} Facts
 * @property {string} version Of the page's files
 * @property {string} world Its id
 * @property {string} title
 * @property {Record<string, string>} titles By language
 * @property {string} language The tag of the one that the world is written in
 * @property {Record<string, string>} languages Those that it offers, by tag, each under its own name
 * @property {boolean} guests
 * @property {boolean} accounts Whether a password is safe on this connection
 * @property {boolean} invite Whether guests and new accounts need a code
 * @property {string} icon A URL
 * @property {string} picture A URL, for the first screen
 */

/** @type {Facts} */
export const facts = JSON.parse(globalThis.document?.getElementById("facts")?.textContent ?? "{}");

export function worldTitle() {
  return facts.titles[language()] ?? facts.title;
}
