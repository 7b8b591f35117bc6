import { FrameDecoder, FrameError } from "./frames.ts";

/** Something to write bytes to: a WebSocket, a TCP socket, or a pipe in a test. */
export interface Writable {
  /** The caller leaves `bytes` unchanged until `onWritten`, which returns pooled memory, even after a failure. */
  write(bytes: Uint8Array, onWritten?: () => void): void;
}

export interface FrameReader {
  /** One read from the socket, before it is decoded. `wireBytes` is its size on the network, if that differs. */
  onRead?(bytes: Uint8Array, wireBytes?: number): void;
  onFrame(text: string): void;
}

/** One socket's stream of bytes, as frames. Both ends use it. Once it is not open, it reads and writes nothing. */
export class FramedConnection implements Writable {
  /** Each connection has its own, so half a frame is lost with the connection that it came on. */
  readonly decoder: FrameDecoder;
  isOpen = true;
  readonly #socket: Writable;
  readonly #reader: FrameReader;

  constructor(socket: Writable, reader: FrameReader, maxFrameBytes?: number) {
    this.decoder = new FrameDecoder(maxFrameBytes);
    this.#socket = socket;
    this.#reader = reader;
  }

  /** Call it with each read. If it returns an error, the bytes are not frames, and the socket must be closed. */
  receive(bytes: Uint8Array, wireBytes?: number): FrameError | undefined {
    if (!this.isOpen || bytes.length === 0) return;
    this.#reader.onRead?.(bytes, wireBytes);
    this.decoder.push(bytes);
    try {
      for (let text = this.decoder.next(); text !== undefined; text = this.decoder.next()) {
        this.#reader.onFrame(text);
        if (!this.isOpen) return;
      }
    } catch (error) {
      if (error instanceof FrameError) return error;
      throw error;
    }
  }

  write(bytes: Uint8Array, onWritten?: () => void): void {
    if (this.isOpen) this.#socket.write(bytes, onWritten);
    else onWritten?.();
  }
}
