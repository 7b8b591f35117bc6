/**
 * Receive a game's messages over UDP, where a datagram may be late, lost or repeated. Chat and
 * positions are two channels, and neither may wait for the other.
 *
 * - Chat: the game gets every line, once and in order. The sender repeats a lost line.
 * - Positions: the game gets one at once if it is the newest so far, and otherwise never.
 */
export interface Datagram {
  channel: "chat" | "position";
  /** Each channel numbers its own datagrams: 1, 2, 3 and so on. */
  sequence: number;
  text: string;
}

/** Each check makes a new Receiver, so keep what you must remember in its fields. */
export class Receiver {
  /** Returns the texts that the game may have now, oldest first. */
  receive(datagram: Datagram): string[] {
    // TODO: this passes everything on, in the order that it arrives.
    return [datagram.text];
  }
}
