/** The ops of a frame, and the states of things. */

export const Op = /** @type {const} */ ({
  LAST_STEP: 7,
  ENTER: 8,
  LEAVE: 9,
  PLACE: 10,
  FACE: 11,
  STATE: 12,
  PACE: 13,
  ATTACK: 14,
  INTERRUPT: 15,
  HURT: 16,
  HEAL: 17,
  DETAILS: 18,
  SAY: 19,
  SWAP: 20,
  APPLIED: 21,
  REFUSED: 22,
  VIEW: 23,
  MANA: 24,
  COOLDOWN: 25,
  BECOME: 26,
  OUTCOME: 27,
});
export const State = /** @type {const} */ ({
  IDLE: 0,
  PATROL: 1,
  CHASE: 2,
  ATTACK: 3,
  FLEE: 4,
  RETURN: 5,
  HIT: 6,
  DEAD: 7,
  OPEN: 10,
});
export const Travel = /** @type {const} */ ({ TELEPORT: 0, JUMP: 1, SWAP: 2, FLIGHT: 3 });

export const TICK_S = 0.05;
export const CHUNK_SIZE = 16;
const FIRST_BOXED = 25; // from this op on the fields are in one array, so that a reader can skip what it does not know
const FIELD_COUNTS = [1, 1, 1, 1, 1, 1, 1, 1, 9, 1, 4, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 1, 1, 2, 2, 2, 2, 2];

/** Any other op is about the object that its first field names. @param {number} op */
export const isPrivate = (op) => op >= Op.APPLIED && op <= Op.COOLDOWN;

/** @param {any[]} frame @param {(op: number, fields: any[]) => void} each */
export function readEvents(frame, each) {
  for (let at = 1; at < frame.length;) {
    const op = frame[at++];
    const count = FIELD_COUNTS[op];
    if (op < FIRST_BOXED) each(op, frame.slice(at, (at += count)));
    else if (count) each(op, frame[at++].slice(0, count));
    else at++;
  }
}
