/** Tells whether something is as it was, without storing it twice. Not for secrets. */

/** FNV-1a, over the value's JSON. @param {unknown} value */
export function fingerprint(value) {
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify(value)) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}
