import { defineConfig } from "vite";

export default defineConfig({
  base: "/app/",
  // The Content-Security-Policy allows no data: URL.
  build: { assetsInlineLimit: 0 },
  server: { proxy: { "/api": { target: `http://localhost:${process.env.TINYHOP_PORT ?? 8080}` } } },
});
