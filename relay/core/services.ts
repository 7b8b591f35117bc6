import type { Clock } from "../../shared/clock.ts";
import type { Random } from "../../shared/random.ts";
import type { ReliableSession } from "../../shared/reliability/session.ts";
import type { LinkWatcher } from "../../shared/reliability/watcher.ts";
import { Codec } from "../../shared/wire/codec.ts";
import { MIB } from "../../shared/wire/frames.ts";
import type { Refusal } from "../../shared/wire/link-messages.ts";
import type { MessageTable, NoRows } from "../../shared/wire/table.ts";
import { EmptyRooms } from "./empty-rooms.ts";
import { FlushScheduler } from "./flush-scheduler.ts";
import { AwakeClock } from "./limits/awake-clock.ts";
import type { AnyGame, Room } from "./room-api.ts";
import { TimeSlices } from "./time-slices.ts";

export const DEFAULT_LIMITS = {
  graceMs: 60_000,
  maxClients: 10_000,
  bytesPerSecond: 8 * MIB,
  memoryBytes: 256 * MIB,
};

/** What the core reports. It prints nothing itself. */
export interface RelayEvents {
  /** Asked once for each new player. Return undefined and watching costs nothing. */
  watch?(playerId: string, session: ReliableSession): LinkWatcher | undefined;
  onRefusal?(refusal: Refusal, playerId: string | undefined): void;
  /** The game's code threw. Without this, the error is thrown again. */
  onGameError?(error: unknown): void;
}

export interface RelayOptions extends Partial<typeof DEFAULT_LIMITS> {
  clock: Clock;
  messages: MessageTable;
  createGame(room: Room): AnyGame;
  /** Must be unguessable wherever real people connect. */
  newToken(): string;
  random?: Random;
  events?: RelayEvents;
}

/** What every part of one relay shares. */
export type Services = ReturnType<typeof createServices>;

export function createServices(options: RelayOptions) {
  const clock = new AwakeClock(options.clock);
  return {
    clock,
    createGame: options.createGame,
    newToken: options.newToken,
    random: options.random ?? Math.random,
    codec: new Codec<NoRows>(options.messages),
    emptyRooms: new EmptyRooms(),
    flushScheduler: new FlushScheduler(clock),
    slowWork: new TimeSlices(clock, { restMs: 1 }),
    /** For held sessions, of which a reconnect loop leaves many. */
    heldWork: new TimeSlices(clock, { restMs: 25 }),
    /** Running totals since the relay started. */
    traffic: { framesIn: 0, bytesIn: 0, writes: 0, bytesOut: 0, resumes: 0 },
    events: options.events ?? {},
    graceMs: options.graceMs ?? DEFAULT_LIMITS.graceMs,
    maxClients: options.maxClients ?? DEFAULT_LIMITS.maxClients,
    bytesPerSecond: options.bytesPerSecond ?? DEFAULT_LIMITS.bytesPerSecond,
    memoryBytes: options.memoryBytes ?? DEFAULT_LIMITS.memoryBytes,
  };
}
