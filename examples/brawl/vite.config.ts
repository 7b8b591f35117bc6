import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  publicDir: "../../public",
  build: { outDir: "dist/web", chunkSizeWarningLimit: 1000 },
});
