/** @template {Record<string, unknown>} Events what each event's listeners are given */
export class Emitter {
  /** @type {Map<keyof Events, ((value: any) => void)[]>} */
  #listeners = new Map();

  /**
   * @template {keyof Events} Name
   * @param {Name} name @param {(value: Events[Name]) => void} listener
   * @returns {() => void} what stops it
   */
  on(name, listener) {
    const others = () => (this.#listeners.get(name) ?? []).filter((each) => each !== listener);
    this.#listeners.set(name, [...others(), listener]);
    return () => void this.#listeners.set(name, others());
  }

  /**
   * A listener that fails is reported, and costs neither the others nor the connection.
   * @template {keyof Events} Name
   * @param {Name} name @param {Events[Name]} [value]
   */
  emit(name, value) {
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        listener(value);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
