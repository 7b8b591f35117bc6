/** What a game and its modules are. `Rows` is the table of the game's own messages, if it has any. */
import type { BASE_MESSAGES, MESSAGES } from "../../shared/game/messages.ts";
import { show } from "../../shared/wire/fields.ts";
import type { LinkName } from "../../shared/wire/link-messages.ts";
import type { Messages, NoRows } from "../../shared/wire/table.ts";
import type { AnyGame, Hooks, Player, Room } from "../core/room-api.ts";

type Received<Table> = Omit<Messages<Table, "toRelay">, LinkName>;
type HandlersFor<Table> = { [N in keyof Received<Table>]: (player: Player, message: Received<Table>[N]) => void };

export type GameMessageName = keyof Received<typeof MESSAGES>;

/** One handler for every base message and each of `Rows` that a client may send: forget one and it does not compile. */
export type Handlers<Rows = NoRows> = HandlersFor<typeof BASE_MESSAGES & Rows>;

export interface Module<Rows = NoRows> extends Hooks {
  handlers?: Partial<HandlersFor<typeof MESSAGES & Rows>>;
}

export interface Game<Rows = NoRows> {
  handlers: Handlers<Rows>;
  /** Their hooks run in this order, and `onLeave` in reverse. */
  modules: Module<Rows>[];
}

/** Called once for each room, so whatever it creates is that room's own state. */
export type CreateGame<Rows = NoRows> = (room: Room) => Game<Rows>;

type AnyModule = Hooks & { handlers?: object };

/** The handlers of all the modules in a list, as one type. */
type HandlersOf<Modules> = Modules extends [infer First, ...infer Rest]
  ? (First extends { handlers: infer Own } ? Own : unknown) & HandlersOf<Rest>
  : unknown;

/** The game with more modules. Their hooks run after the game's, and their handlers replace any of the same name. */
export function withModules<G extends { modules: Hooks[]; handlers: object }, Added extends AnyModule[]>(
  game: G,
  ...added: Added
): Omit<G, "modules"> & { modules: Hooks[]; handlers: HandlersOf<Added> } {
  const addedAt = new Map((game as Partial<AnyGame>).addedAt);
  const here = new Error("the module was added here");
  for (const module of added) {
    if (typeof module !== "object" || module === null || module instanceof Promise) {
      throw new TypeError(`a module is an object with handlers or hooks, not ${show(module)}`);
    }
    addedAt.set(module, here);
  }
  const handlers = Object.assign({}, game.handlers, ...added.map((module) => module.handlers));
  return { ...game, modules: [...game.modules, ...added], handlers, addedAt };
}
