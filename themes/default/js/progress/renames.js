/** Moves entries to the present ids of lessons and exercises, which the page lists. Where both have one, both stay. */

import { readEntry, writeEntry } from "../storage.js";
import { presentKey, storedKeys } from "./keys.js";

for (const key of storedKeys()) {
  const now = presentKey(key);
  const entry = now !== key && readEntry(key);
  if (entry && !readEntry(now) && writeEntry(now, entry)) writeEntry(key, null);
}
// The scripts in the page's head have already looked.
dispatchEvent(new Event("storage"));
