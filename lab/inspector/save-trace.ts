import { version } from "wirewalk/package.json";
import type { NetManager } from "../../client/net/net-manager.ts";
import { roomOf } from "../../shared/wire/address.ts";
import type { Faults } from "../network/faults.ts";
import type { Recording } from "./recorder.ts";
import { describeFaults, formatTrace } from "./trace.ts";

/** Safari reads the file some time after the click. */
const KEEP_FILE_MS = 60_000;

export function saveTrace(recording: Recording, net: NetManager, faults: Faults): void {
  const savedAt = new Date().toISOString();
  const relay = net.addresses && new URL(net.addresses.current);
  const facts = {
    Wirewalk: version,
    Saved: savedAt,
    // Not the whole URL, which may hold a password.
    Relay: relay ? `${relay.origin}, room ${roomOf(relay)}` : "none",
    Browser: navigator.userAgent,
    Status: net.phase.kind,
    Faults: describeFaults(faults),
  };
  const href = URL.createObjectURL(
    new Blob([formatTrace(recording, facts, net.session?.token)], { type: "text/plain" }),
  );
  const download = `wirewalk-trace-${savedAt.slice(0, 19).replace(/[T:]/g, "-")}.txt`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
