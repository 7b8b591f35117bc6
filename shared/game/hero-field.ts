import { count, type Field, FieldError } from "../wire/fields.ts";
import { HEROES } from "../world/heroes.ts";

function checked(index: number): number {
  if (index >= HEROES.length) throw new FieldError(`is ${index}, and heroes go from 0 to ${HEROES.length - 1}`);
  return index;
}

/** A hero is sent as its index in `HEROES`. */
export const hero: Field<number> = {
  read: (parts) => checked(count.read(parts)),
  write: (index) => count.write(checked(index)),
};
