/**
 * The secret by which a game knows this tab again after a reload.
 *
 * sessionStorage lasts across a reload, but duplicating a tab copies it. So a page marks the key as
 * in use while it is open, and a page that finds the mark is a duplicate and makes a key of its own.
 */
const KEY = "wirewalk-player-key";
const IN_USE = "wirewalk-player-key-in-use";
const KEY_BYTES = 16;

/** Call it once in a page. */
export function tabKey(): string {
  try {
    return storedKey();
  } catch {
    // The browser forbids storage, so the key lasts only as long as the page.
    return newKey();
  }
}

function storedKey(): string {
  // A browser that discards a background tab to save memory gives the page no chance to remove the mark.
  const wasDiscarded = "wasDiscarded" in document && document.wasDiscarded;
  const isDuplicate = sessionStorage.getItem(IN_USE) !== null && !wasDiscarded;
  const key = (isDuplicate ? null : sessionStorage.getItem(KEY)) ?? newKey();
  const markInUse = (): void => {
    sessionStorage.setItem(KEY, key);
    sessionStorage.setItem(IN_USE, "yes");
  };
  markInUse();
  addEventListener("pageshow", markInUse);
  addEventListener("pagehide", () => sessionStorage.removeItem(IN_USE));
  return key;
}

/** Not `crypto.randomUUID`, which a page on plain http lacks. */
function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
