/**
 * The one record that makes a tab the same player after a reload, a change of room, or Back and Forward.
 *
 * Only one page has the record open at a time. It opens it when it starts, and closes it when it goes. Back may show
 * an earlier page again without loading it, from the back/forward cache. What that page remembers is out of date by
 * then, so it opens the record again.
 *
 * The tab's sessionStorage holds only the player's key, and the record is in localStorage under that key. That has two
 * reasons. Duplicating a tab copies its sessionStorage, and in localStorage the copy can see that the record is open,
 * and start a new one. And Firefox gives a page from the cache the sessionStorage that it had when it went.
 */
import type { Cancel } from "../../shared/clock.ts";
import { HEROES } from "../../shared/world/heroes.ts";
import type { Point } from "../../shared/world/point.ts";
import { positionAt } from "../../shared/world/walk.ts";
import type { KeptLine } from "../game/chat.ts";
import type { GameClient, Profile } from "../game/game-client.ts";
import type { Settings } from "./settings.ts";

const KEY_ITEM = "wirewalk-key";
const RECORD_ITEM = "wirewalk-player ";
/** A page cannot tell a closing tab from a reload. So a later page removes the records that are this old. */
const RECORD_LASTS_MS = 7 * 24 * 60 * 60 * 1000;
const MAX_PLACES = 20;
const KEY_BYTES = 16;
const HANDOVER = { limitMs: 5000, checkEveryMs: 20 };

interface Stored {
  /** The secret by which a game and a teacher's desk know this player again. */
  key: string;
  profile: Profile;
  /** Where the player stood in each of their latest rooms, by the URL of the room's socket. */
  places: [string, Point][];
  /** Their chat lines that the relay has not passed on. */
  lines: KeptLine[];
  isOpen: boolean;
}

/** What this file needs from the browser. A test hands in its own. */
export interface Tab {
  /** The browser may forbid storage, and then even asking for these two throws. */
  readonly sessionStorage: Storage;
  readonly localStorage: Storage;
  readonly location: { readonly search: string };
}

/** How the page came to be loaded. */
export interface Arrival {
  /** By a link or a typed address, and not by a reload, Back or Forward. */
  isNewVisit: boolean;
  /** The browser had ended the tab's page to save memory, so that page could not close the record. */
  wasDiscarded: boolean;
}

export class PlayerRecord {
  readonly #game: GameClient;
  readonly #settings: Settings;
  readonly #tab: Tab;
  readonly #keyItem: string;
  #stored: Stored;
  #stopWaiting: Cancel | undefined;

  /** Opens the record, and gives its player to `game`. */
  constructor(game: GameClient, settings: Settings, tab: Tab, { isNewVisit, wasDiscarded }: Arrival) {
    this.#game = game;
    this.#settings = settings;
    this.#tab = tab;
    // The iframes in a tab share its storage. So an embedded game has a key of its own, found by its address.
    this.#keyItem = settings.isEmbedded ? `${KEY_ITEM} ${tab.location.search}` : KEY_ITEM;

    const found = this.#read();
    this.#stored = found && wasDiscarded ? found : this.#unlessTaken(found);
    // An address in the tab's history may hold a name that the player has changed since. Only a new one is obeyed.
    if (isNewVisit && !settings.isEmbedded) this.#stored.profile = this.#askedFor(this.#stored.profile);
    this.#open();
    ifAllowed(() => removeItems(tab.localStorage, RECORD_ITEM, isOld));
  }

  /**
   * For a page that comes back from the back/forward cache. Chromium shows that page first, and only then tells the
   * other one that it is going. So this waits for the record to be closed.
   */
  reopen(onOpen: () => void, waitedMs = 0): void {
    const { net } = this.#game;
    // A page that was frozen while it left must not deliver its last lines now. The player may have resent them.
    net.abandon();
    const found = this.#read() ?? this.#stored;
    if (found.isOpen && waitedMs < HANDOVER.limitMs) {
      const { checkEveryMs } = HANDOVER;
      this.#stopWaiting = net.clock.after(checkEveryMs, () => this.reopen(onOpen, waitedMs + checkEveryMs));
      return;
    }
    this.#stored = this.#unlessTaken(found);
    this.#open();
    onOpen();
  }

  /** Writes the player as they are now. */
  save(): void {
    if (this.#stored.isOpen) this.#write(this.#playerNow());
  }

  /** Hands the record over to the tab's next page. */
  close(): void {
    this.#stopWaiting?.();
    if (this.#stored.isOpen) this.#write({ ...this.#playerNow(), isOpen: false });
  }

  #open(): void {
    const { key, profile, places, lines } = this.#stored;
    this.#write({ isOpen: true });
    ifAllowed(() => this.#tab.sessionStorage.setItem(this.#keyItem, key));
    this.#game.restore({ key, profile, lines, at: new Map(places).get(this.#settings.socketUrl) });
  }

  #playerNow(): Partial<Stored> {
    const { net, state } = this.#game;
    // An answer that has arrived but is not handled yet would leave its line marked as unconfirmed.
    net.update();
    const places = new Map(this.#stored.places);
    if (state.me) {
      places.delete(this.#settings.socketUrl);
      places.set(this.#settings.socketUrl, positionAt(state.me.walk, net.relayNowMs()));
    }
    return { profile: this.#game.profile, places: [...places].slice(-MAX_PLACES), lines: state.chat.keptLines };
  }

  /** A record that another page has open belongs to another tab, of which this one is a duplicate. */
  #unlessTaken(found: Stored | undefined): Stored {
    if (found && !found.isOpen) return found;
    // The keys of the tab's iframes were copied too.
    if (found && !this.#settings.isEmbedded) ifAllowed(() => removeItems(this.#tab.sessionStorage, KEY_ITEM));
    const hero = Math.floor(this.#game.net.random() * HEROES.length);
    return { key: newKey(), profile: this.#askedFor({ name: "", hero }), places: [], lines: [], isOpen: false };
  }

  /** The name and the hero in the page's address, or else these. */
  #askedFor({ name, hero }: Profile): Profile {
    const asked = this.#settings.profile;
    return { name: asked.name || name, hero: asked.hero ?? hero };
  }

  #read(): Stored | undefined {
    return ifAllowed(() => {
      const text = this.#tab.localStorage.getItem(RECORD_ITEM + this.#tab.sessionStorage.getItem(this.#keyItem));
      return text === null ? undefined : JSON.parse(text);
    });
  }

  #write(changes: Partial<Stored>): void {
    this.#stored = { ...this.#stored, ...changes };
    const text = JSON.stringify({ ...this.#stored, savedAtMs: Date.now() });
    ifAllowed(() => this.#tab.localStorage.setItem(RECORD_ITEM + this.#stored.key, text));
  }
}

function isOld(recordText: string): boolean {
  return Date.now() - JSON.parse(recordText).savedAtMs > RECORD_LASTS_MS;
}

function removeItems(storage: Storage, prefix: string, shouldGo = (_text: string) => true): void {
  const names = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
  for (const name of names) {
    if (name.startsWith(prefix) && shouldGo(storage.getItem(name) ?? "")) storage.removeItem(name);
  }
}

/** Storage throws if the browser forbids it, or if it is full. What was to be stored then lasts as long as the page. */
export function ifAllowed<Result>(useStorage: () => Result): Result | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}

/** Not `crypto.randomUUID`, which a page on plain http lacks. */
function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
