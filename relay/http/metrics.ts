/** `/metrics`, for Prometheus. Nothing that a player chose, such as a room's name, is a label. */
import { createRequire } from "node:module";
import type * as Prometheus from "prom-client";
import type { Relay } from "../core/relay.ts";
import type { PacketPool } from "../transports/packet-pool.ts";
import { countPeers } from "./status.ts";

export type Metrics = Pick<Prometheus.Registry, "contentType" | "metrics">;

export function createMetrics(core: Relay, pool: PacketPool): Metrics {
  // Loaded at the first scrape. Node would remember a failed import() for ever, but it tries a require again.
  const { Counter, collectDefaultMetrics, Gauge, Registry }: typeof Prometheus = createRequire(import.meta.url)(
    "prom-client",
  );
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });

  /** By Prometheus's convention, a name that ends in `_total` is a counter. */
  function metric(name: string, help: string, read: () => number): void {
    const Kind = name.endsWith("_total") ? Counter : Gauge;
    new Kind({
      name: `wirewalk_${name}`,
      help,
      registers: [registry],
      collect(this: Prometheus.Counter | Prometheus.Gauge) {
        this.reset();
        this.inc(read());
      },
    });
  }

  const { traffic } = core.services;
  let counts = countPeers(core);
  metric("rooms", "Rooms on this relay.", () => core.rooms.size);
  metric("players", "Players, those who are away included.", () => counts.peers.players);
  metric("players_away", "Sessions held after their connection dropped.", () => counts.peers.away);
  metric("unseated_connections", "Connections that have not sent a frame yet.", () => counts.peers.handshakes);
  metric("window_packets", "Packets sent and not yet acknowledged.", () => counts.windows.packets);
  metric(
    "fullest_window_packets",
    "The most unacknowledged packets for any one player.",
    () => counts.windows.fullestPackets,
  );
  metric("full_windows", "Players whose window is full.", () => counts.windows.full);
  metric("backlog_bytes", "Bytes in send queues.", () => counts.windows.queuedBytes);
  metric("held_bytes", "Memory held for clients, as the memory budget counts it.", () => core.memoryBytes);
  metric("pool_packets_in_use", "Pooled packets in use.", () => pool.inUse);
  metric("pool_packets_idle", "Pooled buffers ready for reuse.", () => pool.idle);
  metric("pool_hits_total", "Packets that reused a buffer.", () => pool.hits);
  metric("pool_misses_total", "Packets that needed a new buffer.", () => pool.misses);
  metric("received_frames_total", "Frames read.", () => traffic.framesIn);
  metric("received_bytes_total", "Bytes read.", () => traffic.bytesIn);
  metric("socket_writes_total", "Socket writes.", () => traffic.writes);
  metric("sent_bytes_total", "Bytes written.", () => traffic.bytesOut);
  metric("resumes_total", "Sessions resumed.", () => traffic.resumes);

  return {
    contentType: registry.contentType,
    metrics() {
      counts = countPeers(core);
      return registry.metrics();
    },
  };
}
