/** The fields that a game's rows can use. The package offers this file as `wirewalk/wire/fields`. */
import { count, type Field, FieldError } from "../wire/fields.ts";
import { HEROES } from "../world/heroes.ts";

// biome-ignore lint/performance/noBarrelFile: a game that uses the package imports all of these from one path.
export * from "../wire/fields.ts";

function checked(index: number): number {
  if (index >= HEROES.length) throw new FieldError(`is ${index}, and heroes go from 0 to ${HEROES.length - 1}`);
  return index;
}

/** A hero is sent as its index in `HEROES`. */
export const hero: Field<number> = {
  read: (parts) => checked(count.read(parts)),
  write: (index) => count.write(checked(index)),
};
