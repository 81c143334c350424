// Serves a built site from a sub-path, as a plain file host would, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "playwright-core";

const PREFIX = "/some/folder/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** In milliseconds. It only ends a test that would never pass. */
export const PATIENCE = 300_000;

/** @param {string} folder */
export async function serve(folder) {
    const server = createServer(async (request, response) => {
        const path = new URL(request.url ?? "", "http://localhost").pathname;
        const name = path.startsWith(PREFIX) ? path.slice(PREFIX.length) || "index.html" : "";
        const bytes = await readFile(join(folder, name)).catch(() => undefined);
        response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
        response.end(bytes);
    });
    await new Promise((done) => server.listen(0, "127.0.0.1", () => done(undefined)));
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    return { server, address: `http://127.0.0.1:${port}${PREFIX}` };
}

/** @param {string[]} [flags] */
export function launch(flags = []) {
    const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
    return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags] });
}
