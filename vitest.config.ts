import { availableParallelism } from "node:os";
import { defaultServerConditions } from "vite";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { keepCertificatesForNpm } from "./e2e/support/certificates.ts";

keepCertificatesForNpm();

const LONG_FILES = /\/(simulation|firefox|webkit|first-steps|classes|page-life|leave|python|check\/.+)\.test\.ts$/;

/** Starts the files that work or wait for long first, so that no core is idle at the end. */
class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLong = ({ moduleId }: TestSpecification) => Number(LONG_FILES.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

/**
 * Most files share a process, and the modules that it has loaded. These each need a new one: the first pretends to be
 * on Windows, and the others set `maxConcurrency`, which Vitest reads only once in a process.
 */
const ISOLATED = ["e2e/check/{windows,stages,solutions,command}.test.ts"];

const ssr = { resolve: { conditions: ["wirewalk-source", ...defaultServerConditions] } };
const e2e = {
  // Many of these wait for a process or a timeout, so even two cores have room for six files at a time.
  maxWorkers: Math.max(6, availableParallelism() - 1),
  sequence: { groupOrder: 1 },
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 20_000, interval: 10 } },
};

export default defineConfig({
  test: {
    maxWorkers: availableParallelism(),
    sequence: { sequencer: LongFirst },
    projects: [
      {
        ssr,
        test: {
          name: "unit",
          include: ["{shared,relay,client,lab,course,examples}/**/*.test.ts"],
          isolate: false,
          testTimeout: 30_000,
        },
      },
      { ssr, test: { ...e2e, name: "e2e", include: ["e2e/**/*.test.ts"], exclude: ISOLATED, isolate: false } },
      { ssr, test: { ...e2e, name: "isolated", include: ISOLATED } },
    ],
  },
});
