/** The real relay core and game, with sockets made of function calls. It runs in a page or a test. */

import type { Dial, SocketEvents } from "../../client/net/socket.ts";
import { Relay } from "../../relay/core/relay.ts";
import type { RelayOptions } from "../../relay/core/services.ts";
import { createBaseGame } from "../../relay/game/base-game.ts";
import { type ByteSocket, PooledWriter } from "../../relay/transports/pooled-writer.ts";
import type { Clock } from "../../shared/clock.ts";
import { MESSAGES } from "../../shared/game/messages.ts";
import { roomOf } from "../../shared/wire/address.ts";
import { COURTYARD } from "../../shared/world/courtyard.ts";

export const LOCAL_URL = "ws://local/ws";

export class LocalRelay {
  readonly core: Relay;
  readonly writer: PooledWriter;
  readonly sockets = new Set<LocalSocket>();
  readonly #clock: Clock;
  #isRunning = true;

  constructor(options: Partial<RelayOptions> & { clock: Clock }) {
    const random = options.random ?? Math.random;
    this.#clock = options.clock;
    this.writer = new PooledWriter(options.clock);
    this.core = new Relay({
      createGame: (room) => createBaseGame(room, COURTYARD),
      newToken: () => `token-${random().toString(36).slice(2)}`,
      ...options,
      messages: { ...MESSAGES, ...options.messages },
    });
  }

  /** `?from=ADDRESS` in the URL makes the client seem to be on another machine. */
  readonly dial: Dial = (url, events) => {
    const socket = new LocalSocket(this.#clock, events, new URL(url).searchParams.get("from") ?? undefined);
    if (!this.#isRunning) {
      socket.close();
      return { send() {}, close() {} };
    }
    this.sockets.add(socket);
    this.#clock.soon(() => events.onOpen());
    const connection = this.core.connect(this.writer.transportFor(socket), roomOf(new URL(url)));
    socket.onGone = () => {
      this.sockets.delete(socket);
      connection.closed();
    };
    return {
      send: (bytes) => {
        const copy = bytes.slice();
        this.#clock.soon(() => connection.receive(copy));
      },
      close: () => this.#clock.soon(() => socket.destroy()),
    };
  };

  /** With a `shutdown` for everyone. */
  stop(): void {
    this.#isRunning = false;
    this.core.stop();
  }

  /** With no word to anyone. */
  crash(): void {
    for (const socket of [...this.sockets]) socket.destroy();
    this.stop();
  }
}

/** Like a real socket, it reads the bytes it was given only when it gets round to sending them. */
export class LocalSocket implements ByteSocket {
  readonly address: string;
  onGone: (() => void) | undefined;
  readonly #clock: Clock;
  readonly #events: SocketEvents;
  readonly #unsent: { bytes: Uint8Array; onSent(): void }[] = [];
  #state: "open" | "closing" | "gone" = "open";
  #isStalled = false;

  constructor(clock: Clock, events: SocketEvents, address = "127.0.0.1") {
    this.address = address;
    this.#clock = clock;
    this.#events = events;
  }

  /** While stalled, the client reads nothing and writes pile up here. */
  setStalled(isStalled: boolean): void {
    this.#isStalled = isStalled;
    this.#drainSoon();
  }

  write(bytes: Uint8Array, onSent: () => void): void {
    this.#unsent.push({ bytes, onSent });
    this.#drainSoon();
  }

  bufferedBytes(): number {
    return this.#unsent.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  close(): void {
    if (this.#state === "open") this.#state = "closing";
    this.#drainSoon();
  }

  destroy(): void {
    if (this.#state === "gone") return;
    this.#state = "gone";
    this.#drainSoon();
    this.onGone?.();
    this.#clock.soon(() => this.#events.onClose());
  }

  #drainSoon(): void {
    this.#clock.soon(() => {
      if (this.#isStalled && this.#state !== "gone") return;
      for (const { bytes, onSent } of this.#unsent.splice(0)) {
        if (this.#state !== "gone") this.#events.onBytes(bytes.slice());
        onSent();
      }
      if (this.#state === "closing" && this.#unsent.length === 0) this.destroy();
    });
  }
}
