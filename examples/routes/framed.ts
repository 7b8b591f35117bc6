import { FramedConnection, type FrameReader } from "../../shared/wire/connection.ts";

/** What a browser's WebSocket and the `ws` package's have in common. */
interface Socket {
  binaryType: string;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
}

/** Frames over a WebSocket, at either end. Bytes that are not frames close it. */
export function framed(socket: Socket, reader: FrameReader): FramedConnection {
  const connection = new FramedConnection({ write: (packet) => socket.send(packet.toBytes()) }, reader);
  socket.binaryType = "arraybuffer";
  socket.addEventListener("message", ({ data }) => {
    const error = connection.receive(new Uint8Array(data as ArrayBuffer));
    if (!error) return;
    console.error(error);
    socket.close();
  });
  return connection;
}
