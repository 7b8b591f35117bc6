/** Sends a game's frames to the room's broadcast groups. While someone is joining, it also fills their snapshot. */
import type { Frame } from "../../shared/wire/codec.ts";
import { BroadcastGroup, MAX_GROUP_MEMBERS, type Recipient } from "./broadcast-group.ts";
import type { Services } from "./services.ts";

export class Audience {
  readonly #services: Services;
  readonly #groups = new Set<BroadcastGroup>();
  readonly #groupOf = new Map<Recipient, BroadcastGroup>();
  #newcomer: { member: Recipient; snapshot: Frame[] } | undefined;

  constructor(services: Services) {
    this.#services = services;
  }

  get size(): number {
    return this.#groupOf.size;
  }

  broadcast(frame: Frame, except?: Recipient): void {
    for (const group of this.#groups) group.broadcast(frame, except);
    if (this.#newcomer && this.#newcomer.member !== except) this.#newcomer.snapshot.push(frame);
  }

  sendTo(member: Recipient, frame: Frame): void {
    if (member === this.#newcomer?.member) this.#newcomer.snapshot.push(frame);
    else this.#groupOf.get(member)?.sendTo(member, frame);
  }

  addToSnapshot(frames: readonly Frame[]): void {
    if (this.#newcomer) this.#newcomer.snapshot = this.#newcomer.snapshot.concat(frames);
  }

  /** Returns the snapshot: all that the member is sent while `catchUp` runs. Broadcasts go on from exactly there. */
  add(member: Recipient, catchUp: () => void): Frame[] {
    const newcomer = { member, snapshot: [] };
    this.#newcomer = newcomer;
    catchUp();
    this.#newcomer = undefined;

    const withSpace = [...this.#groups].find(({ members }) => members.size < MAX_GROUP_MEMBERS);
    const group = withSpace ?? new BroadcastGroup(this.#services, this);
    group.add(member);
    this.#groups.add(group);
    this.#groupOf.set(member, group);
    return newcomer.snapshot;
  }

  remove(member: Recipient): void {
    const group = this.#groupOf.get(member);
    this.#groupOf.delete(member);
    group?.remove(member);
    if (group?.members.size === 0) this.#groups.delete(group);
  }

  flush(): void {
    for (const group of this.#groups) group.flush();
  }
}
