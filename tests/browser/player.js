// Someone at one page of the site, who waits for the game to come to rest before each gesture.

import { setTimeout as sleep } from "node:timers/promises";

import { PATIENCE } from "./site.js";

/** @typedef {{event: string, text?: string}} GameEvent */
/** @typedef {Window & {lastFrame?: number, unwatchedFrame?: (draw: FrameRequestCallback) => void}} Watched */

export class Player {
    /** Since the page was last loaded. @type {GameEvent[]} */
    events = [];
    /** @type {string[]} */
    errors = [];

    /**
     * @param {import("playwright-core").Page} page
     * @param {string} address
     */
    constructor(page, address) {
        this.page = page;
        this.address = address;
        page.on("domcontentloaded", () => (this.events = []));
        page.on("pageerror", (error) => this.errors.push(String(error)));
        page.on("console", (message) => {
            // Bevy writes its errors as plain lines.
            if (message.type() === "error" || message.text().includes("ERROR")) this.errors.push(message.text());
            else if (message.text().startsWith("{")) this.events.push(JSON.parse(message.text()));
        });
    }

    /**
     * @param {import("playwright-core").BrowserContext} context
     * @param {string} address
     */
    static async join(context, address) {
        context.setDefaultTimeout(PATIENCE);
        await context.addInitScript(() => {
            const request = requestAnimationFrame;
            /** @type {Watched} */ (window).unwatchedFrame = (draw) => request(draw);
            const note = () => (/** @type {Watched} */ (window).lastFrame = performance.now());
            window.requestAnimationFrame = (draw) => {
                note();
                return request((time) => {
                    draw(time);
                    note();
                });
            };
        });
        return new Player(await context.newPage(), address);
    }

    /** @param {() => boolean | Promise<boolean>} holds */
    async until(holds) {
        for (const end = Date.now() + PATIENCE; !(await holds()); await sleep(100)) {
            if (Date.now() > end || this.errors.length > 0) {
                throw new Error(`waited in vain for ${holds}\n${[...this.told().slice(-5), ...this.errors].join("\n")}`);
            }
        }
    }

    async rest() {
        await this.page.locator("#cover").waitFor({ state: "hidden" });
        await sleep(300);
        // A frame that is only late would come before one that is asked for now.
        const isStill = async () => {
            const before = /** @type {Watched} */ (window).lastFrame;
            await new Promise((done) => setTimeout(done, 700));
            await new Promise((done) => /** @type {Watched} */ (window).unwatchedFrame?.(done));
            return before === /** @type {Watched} */ (window).lastFrame;
        };
        await this.until(() => this.page.evaluate(isStill));
    }

    /** @param {string} link */
    async open(link) {
        await this.page.goto("about:blank");
        await this.page.goto(this.address + link);
        await this.rest();
    }

    async reload() {
        await this.page.reload();
        await this.rest();
    }

    told() {
        return this.events.map(({ text }) => text);
    }

    /** @param {string} text */
    hear(text) {
        return this.until(() => this.told().includes(text));
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    async click(x, y) {
        await this.page.mouse.move(x, y);
        await this.rest();
        await this.page.mouse.click(x, y, { delay: 100 });
        await this.rest();
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    async tap(x, y) {
        await this.page.touchscreen.tap(x, y);
        await this.rest();
    }

    /** @param {string} key */
    async press(key) {
        await this.page.keyboard.press(key, { delay: 100 });
        await this.rest();
    }

    /**
     * @param {string} name
     * @param {Buffer} bytes
     */
    async drop(name, bytes) {
        await this.page.evaluate(({ name, bytes }) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }, { name, bytes: [...bytes] });
        await this.rest();
    }

    /**
     * Writes a file as the game would.
     * @param {string} path
     * @param {string} text
     */
    async store(path, text) {
        await this.page.evaluate(async ({ path, text }) => {
            /** @type {typeof import("../../web/store.js")} */
            const store = await import(new URL("store.js", document.scripts[0].src).href);
            store.write(path, new TextEncoder().encode(text));
        }, { path, text });
        await this.rest();
    }
}
