/**
 * What the relays keep in Redis. A relay's name is a random id, a space, and its public URL.
 *
 *     wirewalk:room:ROOM    the name of the relay that holds the room      expires
 *     wirewalk:relay:NAME   that relay is alive, and these are its rooms   expires
 *     wirewalk:relays       the names to look for
 *     wirewalk:origins      every origin that has served the page
 *     wirewalk:alive        somebody has reported lately                   expires
 *     wirewalk:settling     Redis is just back: running rooms claim first   expires
 *
 * Each step is one script, which Redis runs whole, so two relays cannot both win a room.
 * A script is given every key that it touches. Redis asks for that, and some hosted services enforce it.
 */
import { isIP } from "node:net";
import { createClient } from "@redis/client";
import type { RoomListing } from "../../shared/status.ts";

/** Short enough that a dead relay's players can open their room on another relay within their first attempts. */
export const LEASE_MS = 4000;
/** With no report from anybody for this long, Redis itself was down, so expired leases prove nothing. */
const OUTAGE_MS = 2500;
/** Long enough for every relay to reconnect and claim back the rooms that it is running. */
const SETTLE_MS = 3000;
const REPLY_LIMIT_MS = 1500;

const RELAYS_KEY = "wirewalk:relays";
const ORIGINS_KEY = "wirewalk:origins";
const ALIVE_KEY = "wirewalk:alive";
const SETTLING_KEY = "wirewalk:settling";
const relayKey = (name: string): string => `wirewalk:relay:${name}`;
const roomKey = (room: string): string => `wirewalk:room:${room}`;

const REPORT = `
local myKey, relaysKey, originsKey, aliveKey, settlingKey = unpack(KEYS)
local me, origin, rooms, isReturning = unpack(ARGV)
if isReturning == 'true' and redis.call('EXISTS', aliveKey) == 0 then
  redis.call('SET', settlingKey, 1, 'PX', ${SETTLE_MS})
end
redis.call('SET', aliveKey, 1, 'PX', ${OUTAGE_MS})
redis.call('SET', myKey, rooms, 'PX', ${LEASE_MS})
redis.call('SADD', relaysKey, me)
redis.call('SADD', originsKey, origin)
return {redis.call('SMEMBERS', relaysKey), redis.call('SMEMBERS', originsKey)}`;

/** ARGV holds relays' names. KEYS holds the key of each, and then the set of names. */
const READ_RELAYS = `
local relays = {}
for index, name in ipairs(ARGV) do
  local rooms = redis.call('GET', KEYS[index])
  if rooms then table.insert(relays, {name, rooms}) else redis.call('SREM', KEYS[#KEYS], name) end
end
return relays`;

/** ARGV ends with the names of the known relays. From the same index on, KEYS holds their keys, and then the rooms'. */
const CLAIM = `
local relaysKey, settlingKey = KEYS[1], KEYS[2]
local me, isRunning = ARGV[1], ARGV[2] == 'true'
local keyOf = {}
for index = 3, #ARGV do keyOf[ARGV[index]] = KEYS[index] end
local function isAlive(name)
  if keyOf[name] then return redis.call('EXISTS', keyOf[name]) == 1 end
  -- If it is listed, it has reported since this relay last read the list.
  return redis.call('SISMEMBER', relaysKey, name) == 1
end
local mayTake = isRunning or (isAlive(me) and redis.call('EXISTS', settlingKey) == 0)
local holders = {}
for index = #ARGV + 1, #KEYS do
  local holder = redis.call('GET', KEYS[index])
  if not (holder and isAlive(holder)) then holder = mayTake and me or '' end
  if holder == me then redis.call('SET', KEYS[index], me, 'PX', ${LEASE_MS}) end
  table.insert(holders, holder)
end
return holders`;

export interface Report {
  relays: { name: string; rooms: RoomListing[] }[];
  origins: string[];
}

/** Every command is answered or fails within `REPLY_LIMIT_MS`, even if Redis hangs. */
export class Directory {
  readonly #me: string;
  readonly #redisUrl: string;
  #client: ReturnType<typeof connectTo> | undefined;
  #hasReported = false;
  #knownRelays: string[] = [];

  constructor(redisUrl: string, me: string) {
    this.#redisUrl = redisUrl;
    this.#me = me;
  }

  /** Says that this relay is alive, and learns of the others. This is also what reconnects. */
  async report(rooms: RoomListing[]): Promise<Report> {
    if (!this.#client?.isReady) {
      this.#disconnect();
      this.#client = connectTo(this.#redisUrl);
      await this.#withinLimit(this.#client.connect());
    }
    const values = [this.#me, new URL(urlOf(this.#me)).origin, JSON.stringify(rooms), String(this.#hasReported)];
    const keys = [relayKey(this.#me), RELAYS_KEY, ORIGINS_KEY, ALIVE_KEY, SETTLING_KEY];
    const [names, origins] = await this.#run<[string[], string[]]>(REPORT, keys, values);
    this.#hasReported = true;
    this.#knownRelays = names;
    const relays = await this.#run<[string, string][]>(READ_RELAYS, [...names.map(relayKey), RELAYS_KEY], names);
    return { relays: relays.map(([name, theirs]) => ({ name, rooms: JSON.parse(theirs) })), origins };
  }

  /** Takes or renews each room that no other relay holds. Returns each one's holder, or "" if it is too soon to say. */
  claim(rooms: string[], { isRunning }: { isRunning: boolean }): Promise<string[]> {
    const keys = [RELAYS_KEY, SETTLING_KEY, ...this.#knownRelays.map(relayKey), ...rooms.map(roomKey)];
    return this.#run(CLAIM, keys, [this.#me, String(isRunning), ...this.#knownRelays]);
  }

  /** Frees this relay's rooms at once. If Redis is down, they expire anyway. */
  async leave(): Promise<void> {
    await this.#send(["DEL", relayKey(this.#me)]).catch(() => {});
    await this.#send(["SREM", RELAYS_KEY, this.#me]).catch(() => {});
    this.#disconnect();
  }

  #run<Reply>(script: string, keys: string[], values: string[]): Promise<Reply> {
    return this.#send(["EVAL", script, String(keys.length), ...keys, ...values]);
  }

  async #send<Reply>(command: string[]): Promise<Reply> {
    if (!this.#client?.isReady) throw new Error("not connected");
    return this.#withinLimit(this.#client.sendCommand<Reply>(command));
  }

  /** Disconnecting fails every other waiting call too, so no queue grows while Redis does not answer. */
  #withinLimit<Reply>(reply: Promise<Reply>): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        reject(new Error(`no answer in ${REPLY_LIMIT_MS} ms`));
        this.#disconnect();
      }, REPLY_LIMIT_MS);
      reply.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  #disconnect(): void {
    if (this.#client?.isOpen) this.#client.destroy();
    this.#client = undefined;
  }
}

export function urlOf(relayName: string): string {
  return relayName.slice(relayName.indexOf(" ") + 1);
}

function connectTo(url: string) {
  const { protocol, hostname } = new URL(url);
  // Hosted Redis services choose a certificate by this name (SNI), and Node sends it only when told to.
  const isNamedTls = protocol === "rediss:" && !isIP(hostname) && !hostname.startsWith("[");
  const tls = isNamedTls ? ({ tls: true, servername: hostname } as const) : {};
  const socket = { reconnectStrategy: false, connectTimeout: REPLY_LIMIT_MS, ...tls } as const;
  // An error also rejects the current call, and is handled there.
  return createClient({ url, socket }).on("error", () => {});
}
