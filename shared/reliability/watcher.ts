import type { Frame } from "../wire/codec.ts";

export type Fate = "queued" | "acknowledged" | "handed back" | "dropped";

/** Watches one end of a link, for logs, the inspector and lessons. Texts hold tokens: see `maskToken`. */
export interface LinkWatcher {
  /** One read from the socket, just before it is decoded. The bytes are only valid during the call. */
  onBytesIn?(bytes: Uint8Array, wireBytes?: number): void;
  onFrameIn?(text: string): void;
  /** The frames that shared one write. */
  onPacketOut?(frames: readonly Frame[]): void;
  onFate?(frames: readonly Frame[], fate: Fate): void;
}
