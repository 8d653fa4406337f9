/** Storage that lasts as long as the player, in place of `localStorage`. Each write fires `coursegen:changed`, with its key. */

/** As in the real one, each item is also a property. */
class MemoryStorage {
  /** @param {string} key @returns {string | null} */
  getItem(key) {
    return Object.hasOwn(this, key) ? String(Reflect.get(this, key)) : null;
  }

  /** @param {string} key @param {string} value */
  setItem(key, value) {
    Reflect.set(this, key, String(value));
    dispatchEvent(new CustomEvent("coursegen:changed", { detail: key }));
  }

  /** @param {string} key */
  removeItem(key) {
    Reflect.deleteProperty(this, key);
    dispatchEvent(new CustomEvent("coursegen:changed", { detail: key }));
  }
}

const storage = { value: new MemoryStorage() };
Object.defineProperties(window, { localStorage: storage, coursegenStorage: storage });
