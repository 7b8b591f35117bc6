/**
 * The sending half of a session.
 *
 * - A frame that was sent stays in the retransmit buffer until the other end's count covers it.
 * - While the link is down, the window is full or the rate limit is reached, frames wait in the
 *   send queue, and droppable ones are dropped.
 */
import type { TokenBucket } from "../token-bucket.ts";
import type { Frame } from "../wire/codec.ts";
import { FlowWindow, WINDOW_PACKETS } from "./flow-window.ts";
import { inPieces, Packet, PIECE_BYTES } from "./packet.ts";
import { RetransmitBuffer } from "./retransmit-buffer.ts";
import { type QueueOptions, SendQueue } from "./send-queue.ts";

export interface SenderOptions extends QueueOptions {
  /** The relay limits bytes, and a client limits frames. */
  byteRate?: TokenBucket;
  frameRate?: TokenBucket;
  /** Raises the smallest size of the window. */
  extraWindowBytes?(): number;
}

type Write = (packet: Packet, nowMs: number) => void;

export class Sender {
  readonly unacked = new RetransmitBuffer();
  readonly queue: SendQueue;
  isConnected = false;
  /** How much of the snapshot is not acknowledged yet. It takes no space in the window. */
  snapshotBytes = 0;
  readonly #window = new FlowWindow();
  readonly #write: Write;
  readonly #options: SenderOptions;

  constructor(write: Write, options: SenderOptions) {
    this.queue = new SendQueue(options);
    this.#write = write;
    this.#options = options;
  }

  get isWindowFull(): boolean {
    const { packets, bytes } = this.unacked;
    return packets.length >= WINDOW_PACKETS || bytes - this.snapshotBytes >= this.#window.bytes;
  }

  /** Writes the packet as it is and returns true, or else queues its counted frames. */
  send(packet: Packet, nowMs: number): boolean {
    const fits = packet.size <= this.#bytesAllowed(nowMs) && packet.frames.length <= this.#framesAllowed(nowMs);
    if (fits && this.queue.length === 0) {
      this.#transmit(packet, nowMs);
      return true;
    }
    this.queue.add(packet);
    this.sendQueued(nowMs);
    return false;
  }

  /** Sends as much of the queue as the window and the rate limit allow. */
  sendQueued(nowMs: number): void {
    while (this.queue.length > 0 && this.#bytesAllowed(nowMs) > 0 && this.#framesAllowed(nowMs) >= 1) {
      const maxBytes = Math.min(this.#bytesAllowed(nowMs), PIECE_BYTES);
      const [piece = []] = inPieces(this.queue.coalesce(), maxBytes, this.#framesAllowed(nowMs));
      const packet = new Packet(piece);
      this.queue.remove(packet);
      this.#transmit(packet, nowMs);
    }
  }

  /** Sends what a newcomer must know, at once, however much it is. Call it before any other counted frame. */
  sendSnapshot(frames: readonly Frame[], nowMs: number): void {
    for (const piece of inPieces(frames)) {
      const packet = new Packet(piece);
      this.unacked.add(packet);
      this.#write(packet, nowMs);
    }
    this.snapshotBytes = this.unacked.bytes;
  }

  /** Takes the other end's count of received frames. A count below an earlier one changes nothing. */
  acknowledge(count: number, nowMs: number): void {
    const ackedBytes = this.unacked.acknowledge(count);
    this.snapshotBytes = Math.max(0, this.snapshotBytes - ackedBytes);
    this.#window.onAck(ackedBytes, nowMs, this.#options.extraWindowBytes?.());
  }

  /** For a new connection. These frames are already counted, so they go again exactly as they were. */
  resend(nowMs: number): void {
    this.#writeAll(this.unacked.frames(), nowMs);
  }

  /** For a session that is ending. Nothing more will be queued or resent, so no limit holds the queue back. */
  sendRest(nowMs: number): void {
    this.#writeAll(this.queue.coalesce(), nowMs);
  }

  #writeAll(frames: readonly Frame[], nowMs: number): void {
    for (const piece of inPieces(frames)) this.#write(new Packet(piece), nowMs);
  }

  #bytesAllowed(nowMs: number): number {
    return this.isConnected && !this.isWindowFull ? (this.#options.byteRate?.available(nowMs) ?? Infinity) : 0;
  }

  #framesAllowed(nowMs: number): number {
    return this.#options.frameRate?.available(nowMs) ?? Infinity;
  }

  #transmit(packet: Packet, nowMs: number): void {
    this.#options.byteRate?.overdraw(packet.size, nowMs);
    this.#options.frameRate?.overdraw(packet.frames.length, nowMs);
    this.unacked.add(packet);
    this.#write(packet, nowMs);
  }
}
