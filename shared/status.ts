/** What a relay says about itself over HTTP. There is no address, token or player's name in it. */

/** One row of `/rooms`. */
export interface RoomListing {
  /** In `/status` it is empty if the relay hides it. */
  name: string;
  players: number;
}

/** `/status`, which the monitor page draws. Traffic and pool hits are totals since the relay started. */
export interface Status {
  uptimeMs: number;
  memoryBytes: number;
  /** The longest that the event loop was held up, in the last whole second. */
  lagMs: number;
  rooms: RoomListing[];
  peers: { players: number; away: number; handshakes: number };
  windows: { packets: number; fullestPackets: number; full: number; queuedBytes: number };
  traffic: { framesIn: number; bytesIn: number; writes: number; bytesOut: number; resumes: number };
  pool: { inUse: number; idle: number; hits: number; misses: number };
}
