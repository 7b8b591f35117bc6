/** A student's relay, and the room of players that the check keeps in it. */
import { connect, type Socket } from "node:net";
import { reservePortFor } from "../ports.ts";
import { LOOPBACK, START_PATIENCE_MS, type Trial } from "../trial.ts";
import { Player } from "./player.ts";

export const SERVE_MANY = "Go on accepting, and read all connections at once: a thread or a task for each, or select.";
const ONLY_THE_ID = "Pass the message on with nothing but the id changed.";
const RETRY_MS = 50;

export class RelayUnderTest {
  /** Those who must hear all that is said. */
  readonly players = new Set<Player>();
  readonly #trial: Trial;
  #port = 0;
  #placeCount = 0;

  constructor(trial: Trial) {
    this.#trial = trial;
  }

  /** Starts the program. The first connection that it accepts is Ann's, so a relay for one client is enough. */
  async start(): Promise<Player> {
    const trial = this.#trial;
    trial.step("the relay starts", `Listen for TCP on ${LOOPBACK} and on PORT, which is the last argument.`, 1);
    this.#port = await reservePortFor(trial);
    await trial.launch([this.#port]);
    return new Player(trial, "Ann", await this.dial(START_PATIENCE_MS));
  }

  /** Starts the program, and has Ann enter. */
  async startWithAnn(): Promise<Player> {
    const ann = await this.start();
    this.#trial.step(
      "Ann sends her first frame",
      "Read the prefix low byte first, and answer the first frame with Welcome. Then handle that frame: send it to " +
        "all, the sender too, with the sender's real id.",
      1,
    );
    return this.enter(ann);
  }

  async connect(name: string): Promise<Player> {
    return new Player(this.#trial, name, await this.dial());
  }

  async join(name: string): Promise<Player> {
    return this.enter(await this.connect(name));
  }

  async enter(player: Player): Promise<Player> {
    const fields = `${this.#somewhere()};${this.#trial.between(1, 3)};${player.name}`;
    const enter = `Enter;me;${fields}`;
    if (player.welcome) player.send(enter);
    else await player.greet(enter);
    const twin = [...this.players].find(({ id }) => id === player.id);
    if (twin) {
      const problem = `${twin.name} and ${player.name} were given the same id.`;
      this.#trial.fail({ problem, hint: "Take each id from a counter that only goes up." });
    }
    player.enter = `Enter;${player.id};${fields}`;
    await player.expect(() => player.about(player, "Enter").length > 0, player.enter);
    player.mustKnow(player, "Enter", ONLY_THE_ID);
    this.players.add(player);
    return player;
  }

  /** Sends a Move to a new place, and waits until everyone has it. `route` is its optional `;t;route`. */
  async move(walker: Player, route = ""): Promise<void> {
    const before = [...this.players].map((player) => ({ player, count: player.about(walker, "Move").length }));
    walker.send(this.nextMove(walker) + route);
    for (const { player, count } of before) {
      await player.expect(() => player.about(walker, "Move").length > count, walker.move);
      player.mustKnow(walker, "Move", ONLY_THE_ID);
    }
  }

  /** Chooses where the walker goes next, and returns the Move for it to send. */
  nextMove(walker: Player): string {
    const place = this.#somewhere();
    walker.move = `Move;${walker.id};${place}`;
    return `Move;me;${place}`;
  }

  /** Sends Says in one write, and notes that everyone must get them. */
  say(speaker: Player, ...texts: string[]): void {
    this.expectSays(speaker, ...texts);
    speaker.send(...texts.map((text) => `Say;me;${text}`));
  }

  expectSays(speaker: Player, ...texts: string[]): void {
    for (const { says } of this.players) says.expected.push(...texts.map((text) => `Say;${speaker.id};${text}`));
  }

  /** Waits for all who can hear. They have then also heard all that the relay sent before it. */
  async sayToAll(speaker: Player, ...texts: string[]): Promise<void> {
    this.say(speaker, ...texts);
    for (const { says, wire } of this.players) if (!wire.isDeaf) await this.#trial.match(says);
  }

  async dial(patienceMs?: number): Promise<Socket> {
    let connected: Socket | undefined;
    let isWanted = true;
    const attempt = (): void => {
      if (!isWanted) return;
      const socket = connect(this.#port, LOOPBACK);
      const retry = () => setTimeout(attempt, RETRY_MS);
      this.#trial.afterwards(() => socket.destroy());
      socket.once("error", retry).once("connect", () => {
        connected = socket.off("error", retry).on("error", () => {});
      });
    };
    attempt();
    const problem = "The relay did not accept a connection.";
    await this.#trial
      .expect(
        () => connected !== undefined,
        () => ({ problem }),
        patienceMs,
      )
      .finally(() => {
        isWanted = false;
      });
    return connected as Socket;
  }

  /** Near the origin, where the real relay's map is open, and each time another place. */
  #somewhere(): string {
    const hundredths = 101 + ((this.#placeCount++ * 7) % 199);
    return `${hundredths / 100};0;${-this.#trial.between(101, 299) / 100}`;
  }
}
