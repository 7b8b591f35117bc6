import { defineConfig } from "vite";

export default defineConfig({
  // Relative links let the built page live under any sub-path.
  base: "./",
  // Vite's scan for dependencies does not read tsconfig.json, so it would look for React.
  optimizeDeps: { rolldownOptions: { transform: { jsx: { importSource: "preact" } } } },
  // The relay serves this folder.
  build: { outDir: "dist/web", chunkSizeWarningLimit: 1000 },
});
