// biome-ignore lint/performance/noBarrelFile: the tests get all their helpers from this folder.
export { localRoom } from "../../lab/test-room/local-room.ts";
