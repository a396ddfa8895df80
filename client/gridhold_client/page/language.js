// The page's own words, in the reader's language. What the server sends is translated already.

/**
 * @typedef {object} Phrasebook
 * @property {string} language The tag of the language that was found for the one asked for
 * @property {Record<string, string>} languages Every language that the page has, by tag, each under its own name
 * @property {Record<string, string[]>} messages By source: the translation, or each of its plural forms
 * @property {number[]} forms Which plural form each number below 200 takes. They repeat by hundreds after that
 */

/** @type {Phrasebook} */
let book = { language: "en", languages: { en: "English" }, messages: {}, forms: [] };

/**
 * Loads the page's words. Await it before building any text, and build the text again after a change.
 * @param {string} tag Such as `navigator.language`. A language that the page lacks gives English
 * @returns {Promise<void>}
 */
export async function useLanguage(tag) {
  const response = await fetch(new URL(`text/${encodeURIComponent(tag)}.json`, import.meta.url)).catch(() => null);
  if (response?.ok) book = await response.json();
}

/** The language of the page's own words, for `<html lang>`. */
export function language() {
  return book.language;
}

/** The languages that the page has words for, as `{ko: "한국어"}`. */
export function languages() {
  return book.languages;
}

/**
 * @param {string} source A literal, whole sentence with `{named}` gaps
 * @param {Record<string, string | number>} [values]
 */
export function t(source, values = {}) {
  return fill(translations(source)[0] ?? source, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} n Chooses the form, and can be put in as `{n}`
 * @param {Record<string, string | number>} [values]
 */
export function plural(one, many, n, values = {}) {
  const form = book.forms[n < 200 ? n : 100 + (n % 100)] ?? 0;
  return fill(translations(one)[form] ?? (n === 1 ? one : many), { n, ...values });
}

/** @param {string} source */
function translations(source) {
  return (Object.hasOwn(book.messages, source) && book.messages[source]) || [];
}

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (gap, name) => (Object.hasOwn(values, name) ? String(values[name]) : gap));
}
