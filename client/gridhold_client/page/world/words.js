/** Text on the canvas. `scale` is the screen pixels in one pixel of the font. */

import { INK, PAPER } from "./palette.js";
import { easel, paint, shared } from "./pictures.js";

/** @import { Easel } from "./pictures.js" */

const LINE = 11; // in font pixels: 9 for a glyph, and room for its outline
const BASELINE = 8;
const BUBBLE_WIDTHS = [120, 220]; // the second for a speech that would take more than half of the lines
const BUBBLE_LINES = 9;
/** @type {Easel | undefined} */
let ruler;

/** @param {Easel} context @param {number} scale */
function withFont(context, scale) {
  context.font = `${8 * scale}px "Gridhold Pixels", sans-serif`;
  return context;
}

/** In font pixels. @param {string} text @param {number} scale */
function widthOf(text, scale) {
  return Math.ceil(withFont((ruler ??= easel(1, 1)), scale).measureText(text).width / scale - 0.01);
}

/** How much of its start fits: at least one character. @param {string} text @param {number} limit @param {number} scale */
function fitting(text, limit, scale) {
  let start = "";
  for (const character of text) {
    if (start && widthOf(start + character, scale) > limit) break;
    start += character;
  }
  return start;
}

/** @param {string} text @param {number} limit @param {number} scale */
const shorten = (text, limit, scale) => (widthOf(text, scale) <= limit ? text : `${fitting(text, limit - 6, scale)}…`);

/** @param {string} text @param {number} limit @param {number} scale */
function wrap(text, limit, scale) {
  const lines = [];
  for (const paragraph of text.split("\n")) {
    let line = "";
    for (let word of paragraph.split(/[^\S\xa0]+/).filter(Boolean)) {
      if (line && widthOf(`${line} ${word}`, scale) <= limit) word = `${line} ${word}`;
      else if (line) lines.push(line);
      for (
        let start;
        widthOf(word, scale) > limit && (start = fitting(word, limit, scale)) !== word;
        word = word.slice(start.length)
      )
        lines.push(start);
      line = word;
    }
    lines.push(line);
  }
  return lines;
}

/** One outlined line, cut short past `limit` font pixels. @param {string} text @param {string} colour @param {number} scale */
export function label(text, colour, scale, limit = 140) {
  return shared.get(`${colour}${scale} ${text}`, () => {
    const shown = shorten(text.slice(0, 300), limit, scale);
    return paint((widthOf(shown, scale) + 1) * scale, LINE * scale, (context) => {
      withFont(context, scale);
      for (let at = 0; at < 9; at++)
        context.fillText(shown, (at % 3) * scale, (BASELINE - 1 + Math.floor(at / 3)) * scale);
      context.globalCompositeOperation = "source-in"; // an emoji has colours of its own
      context.fillStyle = INK;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      context.globalCompositeOperation = "source-over";
      context.fillStyle = colour;
      context.fillText(shown, scale, BASELINE * scale);
    });
  });
}

/** @param {string} text @param {number} scale */
export function bubble(text, scale) {
  return shared.get(`bubble${scale} ${text}`, () => {
    const speech = text.slice(0, 1000);
    const limit = BUBBLE_WIDTHS[Number(wrap(speech, BUBBLE_WIDTHS[0], scale).length > BUBBLE_LINES / 2)];
    const lines = wrap(speech, limit, scale);
    if (lines.splice(BUBBLE_LINES).length) lines.push(shorten(`${lines.pop()}…`, limit, scale));
    const width = Math.max(...lines.map((line) => widthOf(line, scale))) + 11;
    const height = lines.length * LINE + 5;
    return paint(width * scale, (height + 3) * scale, (context) => {
      context.scale(scale, scale);
      for (const rim of [0, 1]) {
        context.fillStyle = rim ? PAPER : INK;
        for (const cut of [0, 1, 2])
          context.fillRect(rim + cut, rim + 2 - cut, width - 2 * (rim + cut), height - 2 * (rim + 2 - cut));
        for (let half = 3 - rim; half >= 0; half--)
          context.fillRect((width >> 1) - half, height + 2 - rim - half, 2 * half + 1, 1);
      }
      context.resetTransform();
      withFont(context, scale).fillStyle = INK;
      lines.forEach((line, row) =>
        context.fillText(line, ((width - widthOf(line, scale) + 1) >> 1) * scale, (3 + BASELINE + row * LINE) * scale),
      );
    });
  });
}
