import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

/** Prints a line in a process that believes it has a terminal. What passes through `process.stdout` is marked. */
function printedOn(platform, line) {
  const program = `
    const { Output } = await import("./relay/cli/output.ts");
    const write = process.stdout.write.bind(process.stdout);
    Object.assign(process.stdout, { isTTY: true, write: (bytes, done) => write("console: " + bytes, done) });
    Object.defineProperty(process, "platform", { value: "${platform}" });
    new Output().write("${line}");`;
  return execFileSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", program]).toString();
}

test("Chinese reaches a Windows console as Unicode, and not as raw bytes", () => {
  expect(printedOn("win32", "你好")).toBe("console: 你好");
});

test("other lines go by the way that never waits", () => {
  expect([printedOn("win32", "hello"), printedOn("linux", "你好")]).toEqual(["hello", "你好"]);
});
