/** The `wirewalk check` command's flags. The stages are loaded only if it runs. */
import { Command } from "commander";

export function checkCommand(): Command {
  return new Command("check").description("Tests your own client or relay, written in any language.");
}
