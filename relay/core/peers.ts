import { BriefSessions } from "./limits/brief-sessions.ts";
import type { Peer } from "./peer.ts";

/** The peers of one relay. Each tells this list what happens to it. */
export class Peers {
  readonly all = new Map<number, Peer>();
  readonly byToken = new Map<string, Peer>();
  /** Those whose connection has dropped. */
  readonly held = new Set<Peer>();
  readonly #brief = new BriefSessions();

  onJoin(peer: Peer): void {
    const { token } = peer.session;
    this.all.set(Number(peer.id), peer);
    if (token) this.byToken.set(token, peer);
    this.#brief.onJoin(peer);
  }

  onHeld(peer: Peer): void {
    this.held.add(peer);
    this.#brief.onHeld(peer);
  }

  onResume(peer: Peer): void {
    this.held.delete(peer);
    this.#brief.forget(peer);
  }

  onEnd(peer: Peer): void {
    const { token } = peer.session;
    this.all.delete(Number(peer.id));
    if (token) this.byToken.delete(token);
    this.held.delete(peer);
    this.#brief.forget(peer);
  }
}
