// Downloads the game, shows how far that has got, and starts it.

import start from "./mindfield.js";
import { byId } from "./elements.js";
import { hearInput } from "./input.js";
import { hearDrops, showStopped, stop } from "./page.js";
import { openStore } from "./store.js";
import { useProgram } from "./tasks.js";
import { showTrouble } from "./trouble.js";

const progress = /** @type {HTMLProgressElement} */ (byId("progress"));

/** The file is packed already, since many hosts would send it as it is. */
async function download() {
    const response = await fetch(new URL("mindfield.packed", import.meta.url));
    if (!response.ok || !response.body) throw new Error(`the site answered ${response.status}`);
    /** @type {TransformStream<Uint8Array, BufferSource>} */
    const counter = new TransformStream({
        transform(chunk, output) {
            progress.value += chunk.length;
            output.enqueue(new Uint8Array(chunk));
        },
    });
    const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

/** A browser keeps a page silent until it has been touched. */
function allowSound() {
    window.AudioContext = class extends AudioContext {
        /** @param {AudioContextOptions} [options] */
        constructor(options) {
            super(options);
            for (const kind of ["pointerup", "keydown"]) {
                addEventListener(kind, () => this.state === "suspended" && this.resume(), true);
            }
        }
    };
}

async function main() {
    if (!document.createElement("canvas").getContext("webgl2")) {
        return stop("Mindfield needs WebGL 2, which this browser does not have or has turned off.");
    }
    const [program] = await Promise.all([download(), openStore(showTrouble)]);
    byId("status").textContent = "Starting";
    addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && showStopped());
    byId("game").addEventListener("webglcontextlost", showStopped);
    addEventListener("hashchange", () => location.reload());
    useProgram(program, showStopped);
    // When Chromium imitates a tablet, this size ignores the screen's density. Without it, winit works the size out.
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
    allowSound();
    hearInput(byId("game"));
    hearDrops();
    await start({ module_or_path: program });
}

main().catch((/** @type {Error} */ error) => {
    stop(`Mindfield could not be loaded: ${error.message}. Reload the page to try again.`);
    throw error;
});
