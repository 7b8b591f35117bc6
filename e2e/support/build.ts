import { type InlineConfig, build as viteBuild } from "vite";

/** Vite sets NODE_ENV for the whole process. A later test's `npm install` would then leave out devDependencies. */
export async function build(config: InlineConfig) {
  const { NODE_ENV } = process.env;
  try {
    return await viteBuild(config);
  } finally {
    if (NODE_ENV === undefined) delete process.env.NODE_ENV;
  }
}
