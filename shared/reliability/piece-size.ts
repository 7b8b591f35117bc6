export const PIECE_BYTES = 16 * 1024;
/** This arrives within the silence limit at 350 bytes a second. */
const SMALL_PIECE_BYTES = 2 * 1024;

/**
 * A backlog is sent in pieces. A WebSocket shows nothing of a message until all of it is in, so on a
 * very slow link a piece looks like silence, and the other end reconnects. Then the pieces must be smaller.
 */
export class PieceSize {
  bytes = PIECE_BYTES;
  #countAtLastResume: number | undefined;

  /** The same count twice means that nothing got through on the last connection. */
  onResume(theirCount: number): void {
    this.bytes = theirCount === this.#countAtLastResume ? SMALL_PIECE_BYTES : PIECE_BYTES;
    this.#countAtLastResume = theirCount;
  }
}
