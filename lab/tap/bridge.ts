/** Joins one client to the relay, with one of the lab's faulty pipes in each direction. */
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { describeError } from "../../relay/cli/describe-error.ts";
import { nodeClock } from "../../relay/transports/node-clock.ts";
import { MIB } from "../../shared/wire/frames.ts";
import { NO_FAULTS, type PipeFaults } from "../network/faults.ts";
import { Pipe } from "../network/pipe.ts";
import type { Printer, Sender } from "./printer.ts";

/** Past this the tap stops reading from the sender, which then finds a slow reader as it would without the tap. */
const MAX_HELD_BYTES = 1 * MIB;
/** Pieces that are written at the same moment would be glued again before the program reads them. */
const PIECES_PER_SECOND = 1000;
const CLOSE_TIMEOUT_MS = 1000;

export interface RelayAddress {
  host: string;
  port: number;
}

export interface BridgeOptions {
  relay: RelayAddress;
  faults: Pick<PipeFaults, "splitBytes" | "glueMs" | "latencyMs">;
  cutAfterMs?: number;
}

export class Bridge {
  readonly #client: Duplex;
  readonly #relay: Duplex;
  readonly #faults: PipeFaults;
  readonly #printer: Printer;
  readonly #pipes: Pipe[];
  readonly #cutTimer: NodeJS.Timeout | undefined;
  #isCarrying = true;

  constructor(client: Duplex, { relay, faults, cutAfterMs }: BridgeOptions, printer: Printer) {
    this.#client = client;
    this.#relay = connect({ ...relay, noDelay: true, allowHalfOpen: true });
    this.#faults = { ...NO_FAULTS, ...faults, bytesPerSecond: faults.splitBytes * PIECES_PER_SECOND };
    this.#printer = printer;
    this.#pipes = [this.#carry("client", client, this.#relay), this.#carry("relay", this.#relay, client)];
    this.#cutTimer = cutAfterMs ? setTimeout(() => this.#cut(), cutAfterMs) : undefined;
    client.once("close", () => clearTimeout(this.#cutTimer));
    printer.note("connected");
  }

  /** Closes the connection to the relay, and leaves the client's socket to the caller. */
  release(): void {
    this.#stop("it was a browser asking for the page");
    this.#relay.destroy();
  }

  #carry(sender: Sender, from: Duplex, to: Duplex): Pipe {
    const applyBackpressure = (): void => {
      if (to.writable && pipe.heldBytes + to.writableLength > MAX_HELD_BYTES) from.pause();
      else from.resume();
    };
    const pipe = new Pipe({
      clock: nodeClock,
      random: Math.random,
      faults: this.#faults,
      isBlocked: () => false,
      deliver: (bytes) => {
        if (!to.writable) return applyBackpressure();
        this.#printer.read(sender, bytes);
        to.write(bytes, applyBackpressure);
      },
    });
    /** The end of a stream must not overtake its bytes. */
    const afterBytes = (action: () => void) => this.#isCarrying && pipe.signal(action);

    from.on("data", (bytes: Buffer) => {
      if (!this.#isCarrying) return;
      pipe.send(bytes);
      applyBackpressure();
    });
    from.on("end", () =>
      afterBytes(() => {
        this.#printer.ended(sender);
        to.end();
      }),
    );
    from.on("error", (error) => afterBytes(() => this.#printer.failed(sender, describeError(error))));
    from.on("close", () => afterBytes(() => close(to)));
    return pipe;
  }

  #cut(): void {
    this.#stop("cut by --cut-every", Math.random());
    close(this.#client);
    close(this.#relay);
  }

  /** What is on its way is lost, except for a first `share` of the next piece. */
  #stop(why: string, share = 0): void {
    this.#isCarrying = false;
    clearTimeout(this.#cutTimer);
    for (const pipe of this.#pipes) pipe.sever(share);
    this.#printer.stopped(why);
  }
}

/** Closing at once, with input unread, would send RST, and the other end could lose its last bytes. */
function close(stream: Duplex): void {
  stream.resume().end(() => setTimeout(() => stream.destroy(), CLOSE_TIMEOUT_MS).unref());
}
