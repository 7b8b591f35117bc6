import type { Frame } from "../wire/codec.ts";
import type { Refusal } from "../wire/link-messages.ts";
import type { Packet } from "../wire/packet.ts";
import { isCounted } from "../wire/table.ts";
import { FlowWindow, WINDOW_PACKETS } from "./flow-window.ts";

/** Keeps what was sent until the other end acknowledges it, since a write can succeed on a link that is dead. */
export class RetransmitBuffer {
  /** Counted frames sent since the session began. */
  sent = 0;
  /** How many of those the other end has acknowledged. It may stop in the middle of a packet. */
  acknowledged = 0;
  bytes = 0;
  /** How many of those bytes are the snapshot's. They take no space in the window. */
  snapshotBytes = 0;
  /** Oldest first. */
  readonly packets: Packet[] = [];
  readonly #window = new FlowWindow();
  readonly #extraWindowBytes: () => number;
  #sentBeforeOldestPacket = 0;

  constructor(extraWindowBytes = () => 0) {
    this.#extraWindowBytes = extraWindowBytes;
  }

  /** Counted frames that are not acknowledged. */
  get length(): number {
    return this.sent - this.acknowledged;
  }

  get isWindowFull(): boolean {
    return this.packets.length >= WINDOW_PACKETS || this.bytes - this.snapshotBytes >= this.#window.bytes;
  }

  add(packet: Packet): void {
    if (packet.countedFrames === 0) return;
    this.packets.push(packet);
    this.sent += packet.countedFrames;
    this.bytes += packet.size;
  }

  /** Call it before any other counted frame is sent. */
  addSnapshot(packet: Packet): void {
    this.add(packet);
    this.snapshotBytes = this.bytes;
  }

  /** A cumulative ack covers the first `count` frames. A count below an earlier one frees nothing. */
  acknowledge(count: number, nowMs: number): void {
    let freedBytes = 0;
    for (let oldest = this.packets[0]; oldest; oldest = this.packets[0]) {
      if (this.#sentBeforeOldestPacket + oldest.countedFrames > count) break;
      this.packets.shift();
      this.#sentBeforeOldestPacket += oldest.countedFrames;
      freedBytes += oldest.size;
    }
    this.acknowledged = Math.max(this.acknowledged, count);
    this.bytes -= freedBytes;
    this.snapshotBytes = Math.max(0, this.snapshotBytes - freedBytes);
    this.#window.onAck(freedBytes, nowMs, this.#extraWindowBytes());
  }

  badAck(count: number): Refusal {
    const text = `you counted ${count} frames, but it must be from ${this.acknowledged} to ${this.sent}`;
    return { code: "bad-ack", text };
  }

  /** The frames that are not acknowledged, oldest first. */
  frames(): Frame[] {
    // `flatMap` is over ten times slower, which shows when a crowd resumes.
    const all = ([] as Frame[]).concat(...this.packets.map((packet) => packet.frames));
    return all.filter((frame) => isCounted(frame.delivery)).slice(this.acknowledged - this.#sentBeforeOldestPacket);
  }
}
