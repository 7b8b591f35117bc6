import type { Frame } from "../../shared/wire/codec.ts";
import { inPackets, type Packet } from "../../shared/wire/packet.ts";
import type { Services } from "./services.ts";

/** A larger room has several groups, so that no flush keeps the relay from reading for long. */
export const MAX_GROUP_MEMBERS = 512;
export const MAX_PACKET_BYTES = 64 * 1024;

export interface Recipient {
  deliver(packet: Packet, nowMs: number): void;
}

/** Gathers the frames for a group of players, then writes the same packet to them all. */
export class BroadcastGroup {
  readonly members = new Set<Recipient>();
  readonly #services: Services;
  readonly #room: { readonly size: number };
  #shared: Frame[] = [];
  /** Members who get other frames in this flush: they just joined, were left out, or were sent something alone. */
  readonly #personal = new Map<Recipient, Frame[]>();
  #isScheduled = false;
  #flushedAtMs = -Infinity;

  constructor(services: Services, room: { readonly size: number }) {
    this.#services = services;
    this.#room = room;
  }

  add(member: Recipient): void {
    this.members.add(member);
    // The joining snapshot already covers whatever has gathered so far.
    if (this.#shared.length > 0) this.#personal.set(member, []);
  }

  /** Sends the member what has gathered for them, and no more after that. */
  remove(member: Recipient): void {
    const frames = this.#personal.get(member) ?? this.#shared;
    this.members.delete(member);
    this.#personal.delete(member);
    this.#write(frames, [member]);
  }

  broadcast(frame: Frame, except?: Recipient): void {
    if (except && this.members.has(except)) this.#makePersonal(except);
    this.#shared.push(frame);
    if (this.#personal.size > 0)
      for (const [member, frames] of this.#personal) if (member !== except) frames.push(frame);
    this.#schedule();
  }

  sendTo(member: Recipient, frame: Frame): void {
    this.#makePersonal(member).push(frame);
    this.#schedule();
  }

  readonly flush = (): void => {
    const shared = this.#shared;
    const personal = [...this.#personal];
    const others = personal.length > 0 ? [...this.members].filter((each) => !this.#personal.has(each)) : this.members;
    this.#shared = [];
    if (personal.length > 0) this.#personal.clear();
    this.#isScheduled = false;
    this.#flushedAtMs = this.#services.clock.nowMs();

    for (const [member, frames] of personal) this.#write(frames, [member]);
    this.#write(shared, others);
  };

  /** Returns the member's own list of frames, which starts as a copy of the shared one. */
  #makePersonal(member: Recipient): Frame[] {
    const frames = this.#personal.get(member) ?? [...this.#shared];
    this.#personal.set(member, frames);
    return frames;
  }

  #schedule(): void {
    if (!this.#isScheduled) this.#services.flushScheduler.schedule(this.flush, this.#flushedAtMs, this.#room.size);
    this.#isScheduled = true;
  }

  #write(frames: Frame[], recipients: Iterable<Recipient>): void {
    const nowMs = this.#services.clock.nowMs();
    for (const packet of inPackets(frames, MAX_PACKET_BYTES)) {
      for (const recipient of recipients) recipient.deliver(packet, nowMs);
    }
  }
}
