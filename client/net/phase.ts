/** The reason for a failure when the relay has given none. */
export const UNREACHABLE = "the relay cannot be reached";

export type Phase =
  | { kind: "closed" }
  /** Not welcomed yet. `reason` is why the relay last refused, or what was wrong with its bytes. */
  | { kind: "connecting"; round: number; reason?: string }
  | { kind: "online" }
  /** The link dropped. Sending still works: messages wait. */
  | { kind: "retrying"; round: number; reason?: string }
  /** Messages still wait. With `willRetry` it goes on trying slowly. `connect()` tries again at once. */
  | { kind: "failed"; reason: string; willRetry: boolean }
  | { kind: "leaving" };
