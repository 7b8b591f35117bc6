"""Start the relay with --tcp-port 8888, then run: python3 client.py [host] [port]"""
import socket, struct, sys, time

# A GBK or cp1252 console lacks most characters, and print() would raise an error for one.
sys.stdout.reconfigure(errors="backslashreplace")

host = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1"
port = int(sys.argv[2]) if len(sys.argv) > 2 else 8888

with socket.create_connection((host, port)) as connection, connection.makefile("rb") as stream:
    for text in ["Enter;me;0;0;0;1;Python", "Move;me;4;0;-2.5", "Say;me;Grüße", "Leave;me"]:
        body = text.encode("utf-8")
        connection.sendall(struct.pack("<H", len(body)) + body)  # the prefix counts bytes, low byte first
        print("sent", text)
        time.sleep(1)

    # recv() returns whatever has arrived. read(n) waits for all n bytes, or the end of the stream.
    while prefix := stream.read(2):
        (count,) = struct.unpack("<H", prefix)
        if count == 0:  # a long frame: the real count follows
            (count,) = struct.unpack("<I", stream.read(4))
        print("got ", stream.read(count).decode("utf-8")[:160])
