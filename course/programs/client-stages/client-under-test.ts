/** A student's client, held from both sides: lines go into its input, and frames come from the stand-in relay. */
import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { showText } from "../../../lab/tap/reads.ts";
import { linkCodec, nameOf } from "../../../shared/wire/codec.ts";
import type { Cuts } from "../cuts.ts";
import { reservePortFor } from "../ports.ts";
import type { Program } from "../program.ts";
import { differsInEncoding, Sequence } from "../sequence.ts";
import { isCountedText } from "../their-count.ts";
import { LOOPBACK, PATIENCE_MS, START_PATIENCE_MS, type Trial } from "../trial.ts";
import type { Wire } from "../wire.ts";
import { StandInRelay } from "./stand-in-relay.ts";

/** A client need not print Welcome, and then nothing shows when it has read it. */
const WELCOME_READ_MS = 800;
/** A client that opens a session is past the first stages, and seldom needs that wait. */
const SESSION_WELCOME_READ_MS = 100;
const FLUSH = "Flush standard output after each line. A pipe is buffered, although a terminal is not.";
const ENCODING = "Standard input, standard output and the frames are all UTF-8, whatever the console's own encoding.";
const BUILD_TOOL =
  "This line came before the first frame did. If a build tool such as dotnet run, mvn or gradle printed it, build " +
  "first, and give the check the built program: dotnet out/Client.dll. Your own notes go to standard error.";

export class ClientUnderTest {
  relay: StandInRelay;
  readonly sent = new Sequence({ subject: "The client sent", advise: (...texts) => this.#adviseOnSent(...texts) });
  readonly printed = new Sequence({
    subject: "The client printed",
    advise: (...texts) => this.#adviseOnPrinted(...texts),
  });
  readonly #trial: Trial;
  #program: Program | undefined;
  #server: Server | undefined;
  #port = 0;
  #lineCount = 0;
  /** Earlier stages have shown that its framing and its encoding are right, so a wrong text has another cause. */
  #isFramingProven = false;
  /** The first line, if it was printed before any frame could have been. */
  #earlyLine: string | undefined;

  constructor(trial: Trial) {
    this.#trial = trial;
    this.relay = new StandInRelay(trial, "7", (text) => this.sent.got.push(text));
    trial.afterwards(() => this.stopListening());
  }

  get wire(): Wire {
    if (!this.relay.wire) throw new Error("the client has not been started");
    return this.relay.wire;
  }

  get hasReadItsInput(): boolean {
    return this.#program?.waitingInputBytes === 0;
  }

  get hasEnded(): boolean {
    return this.#program?.ending !== undefined;
  }

  async listen(): Promise<void> {
    this.#server = createServer((socket) => this.relay.accept(socket)).listen(this.#port, LOOPBACK);
    await once(this.#server, "listening");
  }

  /** New connections are refused from now on. */
  stopListening(): void {
    this.#server?.close();
  }

  /** The next connection reaches a relay that has never heard of the client. */
  replaceRelay(): void {
    // In a new session a client may enter again or leave by itself, so only its Says are compared.
    this.relay = new StandInRelay(this.#trial, "8", (text) => nameOf(text) === "Say" && this.sent.got.push(text));
    this.relay.judgesAcks = this.relay.mayBeAbandoned = true;
  }

  /** Starts the program, and has it send its first frame. */
  async start(): Promise<void> {
    const trial = this.#trial;
    this.#port = await reservePortFor(trial);
    await this.listen();
    trial.step("the client starts", "Connect by TCP to HOST and PORT, which are the last two arguments.", 1);
    this.#program = await trial.launch([LOOPBACK, this.#port], (line) => this.#onLine(line));
    this.type("Enter;me;0;0;0;1;Ann");
    await trial.expect(
      () => this.relay.newest !== undefined,
      () => ({ problem: "The client did not connect." }),
      START_PATIENCE_MS,
    );
    trial.step(
      "a line is typed",
      "Send each line as soon as it is read, and flush. Do not wait for the input's end, or for the relay to speak.",
      1,
    );
    await trial.match(this.sent);
  }

  /** Starts the program, and answers its Enter one frame at a time, so that a first reader is enough. */
  async join({ isFramingProven = false } = {}): Promise<void> {
    await this.start();
    this.#isFramingProven = isFramingProven;
    const readMs = this.relay.token ? SESSION_WELCOME_READ_MS : WELCOME_READ_MS;
    if (!isFramingProven) await this.#trial.waitFor(() => this.#lineCount > 0, readMs);
    this.#trial.step(
      "the relay sends one short frame at a time",
      "Read two bytes, low byte first, then that many more, and print them. Go on reading while you wait for input.",
    );
    this.tell("World;lobby;4;4;................");
    await this.#ruleOutBuffering();
    await this.#trial.match(this.printed);
    await this.expectToPrint(`Enter;${this.relay.clientId};0;0;0;1;Ann`);
  }

  /** The lines share one write. */
  type(...lines: string[]): void {
    this.sent.expected.push(...lines.filter(isCountedText));
    for (const line of lines) this.#trial.history.line("stdin", line);
    this.#program?.type(lines);
  }

  /** Sends frames to the client, in one write. */
  tell(...texts: string[]): void {
    this.printed.expected.push(...texts.filter(isCountedText));
    this.relay.send(...texts);
  }

  /** The link fails in this write. */
  tellPart(cuts: Cuts, texts: string[]): void {
    this.printed.expected.push(...texts);
    this.relay.sendPart(cuts, texts);
  }

  expectToSend(...lines: string[]): Promise<void> {
    this.type(...lines);
    return this.#trial.match(this.sent);
  }

  expectToPrint(...texts: string[]): Promise<void> {
    this.tell(...texts);
    return this.#trial.match(this.printed);
  }

  /** If the client prints nothing until it is made to end, it had read the frames and only kept them in a buffer. */
  async #ruleOutBuffering(): Promise<void> {
    const trial = this.#trial;
    const hasSpoken = (): boolean => this.#lineCount > 0 || Boolean(this.#program?.ending);
    if (await trial.waitFor(hasSpoken, PATIENCE_MS)) return;
    const missing = this.printed.missing();
    trial.history.note(`nothing is printed for ${PATIENCE_MS / 1000} s, so the check ends the client's input`);
    this.#program?.endInput();
    await this.wire.cut("FIN");
    await trial.waitFor(hasSpoken, 1000);
    if (this.printed.hasNews) {
      const hint = `${FLUSH} Or else the client does not read the socket while it waits for input.`;
      trial.fail({ problem: "The client printed the frame only when its input ended.", hint });
    }
    trial.fail({ hint: `${FLUSH} If you do, check how you read the prefix: the low byte comes first.`, ...missing });
  }

  #onLine(line: string): void {
    if (this.#lineCount++ === 0 && !this.relay.wire) this.#earlyLine = line;
    this.#trial.history.line("stdout", line);
    if (linkCodec.deliveryOf(nameOf(line)) === "reliable") this.printed.got.push(line);
  }

  #adviseOnSent(expected = "", got?: string) {
    if (got?.replace(/[\r\n]+$/, "") === expected) return { hint: "Take the line break off before you send." };
    if (this.#isFramingProven) return undefined;
    const framing = this.relay.newest?.framingAdvice();
    return framing ?? (got && differsInEncoding(expected, got) ? { hint: ENCODING } : undefined);
  }

  #adviseOnPrinted(expected = "", got?: string) {
    const unfinished = this.#program?.unfinishedLine;
    if (got === undefined) {
      return unfinished ? { got: showText(unfinished), hint: "End each line with a line break, then flush." } : {};
    }
    if (got === this.#earlyLine) return { hint: BUILD_TOOL };
    if (!this.#isFramingProven && differsInEncoding(expected, got)) return { hint: ENCODING };
    // Until the first frame has been printed right, a stray line is more likely a log than a misread.
    if (this.printed.got[0] === got && !/^(World|Welcome);/.test(got)) {
      return { hint: "Print each frame's text and nothing else: no prefix, no label. Logs go to standard error." };
    }
    return undefined;
  }
}
