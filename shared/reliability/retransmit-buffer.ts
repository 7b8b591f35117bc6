import type { Frame } from "../wire/codec.ts";
import type { Refusal } from "../wire/link-messages.ts";
import { isCounted } from "../wire/table.ts";
import type { Packet } from "./packet.ts";

/** Keeps what was sent until the other end acknowledges it, since a write can succeed on a link that is dead. */
export class RetransmitBuffer {
  /** Counted frames sent since the session began. */
  sent = 0;
  /** How many of those the other end has acknowledged. It may stop in the middle of a packet. */
  acknowledged = 0;
  bytes = 0;
  /** Oldest first. */
  readonly packets: Packet[] = [];
  #sentBeforeOldestPacket = 0;

  /** Counted frames that are not acknowledged. */
  get length(): number {
    return this.sent - this.acknowledged;
  }

  add(packet: Packet): void {
    if (packet.countedFrames === 0) return;
    this.packets.push(packet);
    this.sent += packet.countedFrames;
    this.bytes += packet.size;
  }

  /** A cumulative ack covers the first `count` frames. Returns the bytes that it freed. */
  acknowledge(count: number): number {
    const bytesBefore = this.bytes;
    this.acknowledged = Math.max(this.acknowledged, count);
    for (let oldest = this.packets[0]; oldest; oldest = this.packets[0]) {
      if (this.#sentBeforeOldestPacket + oldest.countedFrames > count) break;
      this.packets.shift();
      this.#sentBeforeOldestPacket += oldest.countedFrames;
      this.bytes -= oldest.size;
    }
    return bytesBefore - this.bytes;
  }

  badAck(count: number): Refusal {
    const text = `you counted ${count} frames, but it must be from ${this.acknowledged} to ${this.sent}`;
    return { code: "bad-ack", text };
  }

  /** The frames that are not acknowledged, oldest first. */
  frames(): Frame[] {
    return this.packets
      .flatMap((packet) => packet.frames)
      .filter((frame) => isCounted(frame.delivery))
      .slice(this.acknowledged - this.#sentBeforeOldestPacket);
  }
}
