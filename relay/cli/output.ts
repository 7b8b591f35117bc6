/**
 * Standard output that never stops the relay. If nobody reads it (Ctrl+S on a terminal, or a full
 * pipe), lines wait in a buffer. When that is full, new lines are dropped and counted.
 * `process.stdout.write` is avoided, because on a terminal it waits.
 */
import { isAscii } from "node:buffer";
import { write } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

const MAX_WAITING_BYTES = 1024 * 1024;
const RETRY_MS = 10;
const FLUSH_LIMIT_MS = 1000;

const writeOnAnotherThread = promisify(write);

export class Output {
  /** Called when the reader has caught up, with the number of lines that it missed. */
  onDropped: ((lines: number) => void) | undefined;
  readonly #lines: string[] = [];
  #waitingBytes = 0;
  #droppedLines = 0;
  #writing = Promise.resolve();

  constructor() {
    // A write that waits on another thread would still hold up process.exit. Node has no public call for this.
    const stdout: { fd: number; _handle?: { setBlocking(isBlocking: boolean): void } } = process.stdout;
    stdout._handle?.setBlocking(false);
  }

  write(line: string): void {
    // Dropping goes on until the buffer is empty, so that the log has one gap and not many.
    if (this.#droppedLines > 0 || this.#waitingBytes >= MAX_WAITING_BYTES) {
      this.#droppedLines++;
      return;
    }
    this.#waitingBytes += Buffer.byteLength(line);
    if (this.#lines.push(line) === 1) this.#writing = this.#writing.then(() => this.#writeLines());
  }

  /** Resolves once every line is written, or after `FLUSH_LIMIT_MS` if nobody is reading. */
  flush(): Promise<void> {
    return Promise.race([this.#writing, setTimeout(FLUSH_LIMIT_MS)]);
  }

  async #writeLines(): Promise<void> {
    const bytes = Buffer.from(this.#lines.splice(0).join(""));
    await (needsConsole(bytes) ? writeToConsole(bytes) : writeAll(bytes));
    this.#waitingBytes -= bytes.length;
    const dropped = this.#droppedLines;
    if (this.#lines.length > 0 || dropped === 0) return;
    this.#droppedLines = 0;
    this.onDropped?.(dropped);
  }
}

/** A Windows console reads raw bytes in its own code page, such as GBK. Only `process.stdout` gives it Unicode. */
function needsConsole(bytes: Buffer): boolean {
  return process.platform === "win32" && process.stdout.isTTY && !isAscii(bytes);
}

function writeToConsole(bytes: Buffer): Promise<unknown> {
  return new Promise((written) => process.stdout.write(bytes, written));
}

async function writeAll(bytes: Buffer): Promise<void> {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += (await writeOnAnotherThread(process.stdout.fd, bytes, written)).bytesWritten;
    } catch (error) {
      // Any other error means that the reader has gone or the disk is full. The relay goes on without these lines.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
      await setTimeout(RETRY_MS);
    }
  }
}
