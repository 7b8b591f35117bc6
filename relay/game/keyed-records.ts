import { FairMap } from "../../shared/fair-map.ts";

/** Values by player key. Anyone can make up new keys, so the number of values has a limit. */
export class KeyedRecords<Value> extends FairMap<string, Value> {
  constructor(maxSize = 10_000) {
    super(maxSize);
  }
}
