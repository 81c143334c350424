// Plays the site in SITE, and compares it with the desktop's program in GAME. `.ci/browser` sets both.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { Player } from "./player.js";
import { launch, serve } from "./site.js";

const { SITE = "", GAME = "" } = process.env;
const { server, address } = await serve(SITE);
const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "mindfield-"));
after(async () => {
    await browser.close();
    server.close();
    rmSync(scratch, { recursive: true });
});

/** @param {...string} words */
function desktop(...words) {
    return execFileSync(GAME, words, { encoding: "utf8", maxBuffer: 2 ** 28 });
}

/**
 * Each test has a browser profile of its own, and fails on any error in the console.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(player: Player) => Promise<void>} play
 */
function scenario(name, options, play) {
    test(name, async () => {
        const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
        try {
            const player = await Player.join(context, address);
            await play(player);
            assert.deepEqual(player.errors, []);
        } finally {
            await context.close();
        }
    });
}

// With this seed Ilse goes first, and this is the cell to her right.
const DUEL = "#play=duel&seed=2&json";
const BESIDE_ILSE = /** @type {const} */ ([192, 413]);
const SAVE_OR_LOAD = /** @type {const} */ ([640, 335]);
const WALK = "Ilse walks from (2, 6) to (3, 6).";

test("the whole download is at most 10 MB", () => {
    const files = readdirSync(SITE, { recursive: true }).map((name) => statSync(join(SITE, String(name))));
    const bytes = files.filter((file) => file.isFile()).reduce((sum, file) => sum + file.size, 0);
    assert.ok(bytes <= 10_000_000, `${bytes} bytes`);
});

scenario("a turn is played, and the fight goes on after a reload", {}, async (player) => {
    await player.open(DUEL);
    await player.click(...BESIDE_ILSE);
    await player.hear(WALK);
    await player.press("e");
    await player.hear("Corvin starts Force Lance, and Ilse may counter it.");
    await player.reload();
    // The first button of the menu is now Continue.
    await player.press("Enter");
    await player.press("e");
    await player.hear("Round 2");
    assert.equal(player.told()[0], "Ilse does not react.");
});

scenario("a save from the desktop opens by a drop, and one that is downloaded opens there", {}, async (player) => {
    await player.open("");
    await player.drop("format-1.mfsave", readFileSync(new URL("../frozen/format-1.mfsave", import.meta.url)));
    await player.press("Escape");
    await player.click(...SAVE_OR_LOAD);
    const download = player.page.waitForEvent("download");
    await player.press("Enter");
    const path = join(scratch, (await download).suggestedFilename());
    await (await download).saveAs(path);
    assert.match(desktop("run", path), /vex/);
});

/**
 * Leaves out the lines about the file, which come before and after a fight's events.
 * @param {import("./player.js").GameEvent[]} events
 */
function fightEvents(events) {
    return events.filter(({ text }) => text);
}

for (const [level, ai] of [["warehouse", "quick"], ["mindfield", "quick"], ["duel", "deep"]]) {
    scenario(`the ${ai} AI fights ${level} just as on the desktop`, { viewport: { width: 320, height: 200 } }, async (player) => {
        await player.open("");
        await player.store("/profile/settings.ron", "(format: 1, pace: Instant)");
        await player.open(`#play=${level}&seed=5&ai=${ai}&watch&json`);
        const script = join(scratch, `${level}.ron`);
        writeFileSync(script, desktop("sim", level, "--ai", ai, "--script", "5"));
        const lines = desktop("run", script, "--json").trim().split("\n");
        const expected = fightEvents(lines.map((line) => JSON.parse(line)));
        await player.until(() => player.events.some(({ event }) => event === "fight_ended"));
        assert.ok(expected.length > 50);
        assert.deepEqual(fightEvents(player.events), expected);
    });
}

scenario("a first tap only previews, on a dense screen", { hasTouch: true, deviceScaleFactor: 1.5 }, async (player) => {
    await player.open(DUEL);
    await player.tap(...BESIDE_ILSE);
    assert.ok(!player.told().includes(WALK));
    await player.tap(...BESIDE_ILSE);
    await player.hear(WALK);
});

scenario("a forbidden store is reported, and the autosave can be downloaded", {}, async (player) => {
    await player.page.addInitScript(() => {
        indexedDB.open = () => {
            throw new DOMException("", "SecurityError");
        };
    });
    await player.open(DUEL);
    assert.match(await player.page.getByRole("alert").innerText(), /will not store/);
    const download = player.page.waitForEvent("download");
    await player.page.getByText("Download Autosave.mfsave").click();
    await (await download).saveAs(join(scratch, "rescued.mfsave"));
    assert.match(desktop("run", join(scratch, "rescued.mfsave")), /Ilse/);
});

scenario("a bad link gets a message, in which its text stays text", { viewport: { width: 640, height: 360 } }, async (player) => {
    for (const [link, cause] of [["#scene=1.eNrT", "cut short or damaged"], ["#play=(b)&amp;", "`(b)`"]]) {
        await player.open(link);
        assert.ok((await player.page.getByRole("dialog").innerText()).includes(cause));
    }
});

scenario("with no WebGL 2, the page says so", {}, async (player) => {
    await player.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await player.page.goto(address);
    await player.page.getByText("Mindfield needs WebGL 2").waitFor();
});
