// The other half of src/client/host/browser.rs.

import { button, byId, element, showDialog } from "./elements.js";
import { pickToOpen, pickToSave, takeIn, tell } from "./picker.js";

export { tell };

/** A still game draws no frames, and so would not look for news. @type {() => void} */
let wake = () => {};
/** @type {string[]} */
const picked = [];
/** @type {string[]} */
const dropped = [];

/** @param {() => void} wakeGame */
export function begin(wakeGame) {
    wake = wakeGame;
    byId("cover").hidden = true;
    if (!document.querySelector("dialog")) byId("game").focus();
}

/** @param {string} words */
export function stop(words) {
    byId("cover").hidden = false;
    byId("progress").hidden = true;
    byId("status").textContent = words;
}

export function showStopped() {
    stop("Mindfield has stopped. Reload the page to go on from the autosave.");
}

export function takeLink() {
    const link = location.hash.slice(1);
    // A reload should offer to go on with the fight, and not begin it again.
    const kept = link.split("&").includes("json") ? "#json" : "";
    if (!link.startsWith("scene=")) history.replaceState(null, "", location.pathname + location.search + kept);
    return link;
}

/** @param {string} ending */
export function showLink(ending) {
    const input = Object.assign(element("input"), { value: new URL(ending, location.href).href, readOnly: true, ariaLabel: "Link" });
    const status = element("p");
    const copy = () => {
        input.select();
        // Unlike `navigator.clipboard`, this works on a site with no HTTPS.
        status.textContent = document.execCommand("copy") ? "Copied." : "Press Copy.";
    };
    const dialog = showDialog(
        "A link to this scene",
        element("p", "Whoever opens it sees the whole map, every unit and the pinned areas. It holds no pictures."),
        input,
        status,
        element("footer", button("Copy", copy), button("Close", () => dialog.close())),
    );
    copy();
}

/** @param {string} line */
export function printLine(line) {
    console.log(line);
}

/**
 * @param {string[]} news
 * @param {string} path
 */
function pass(news, path) {
    news.push(path);
    wake();
}

/**
 * @param {string} title
 * @param {string[]} endings
 */
export function askToOpen(title, endings) {
    const suits = (/** @type {string} */ path) => endings.some((ending) => path.toLowerCase().endsWith(ending));
    pickToOpen(title, suits).then((path) => pass(picked, path));
}

/**
 * @param {string} title
 * @param {string} name
 * @param {string} folder
 */
export function askToSave(title, name, folder) {
    pickToSave(title, name, folder).then((path) => pass(picked, path));
}

export function takePicked() {
    return picked.shift();
}

export function takeDropped() {
    return dropped.shift();
}

/**
 * Each file in a folder and under it, with its path.
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
    if (entry.name.startsWith(".")) return [];
    if (entry.isFile) {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        return [[entry.fullPath.slice(1), await new Promise((done, fail) => file.file(done, fail))]];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const found = [];
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const more = await new Promise((done, fail) => reader.readEntries(done, fail));
        if (more.length === 0) return found;
        for (const inner of more) found.push(...(await filesIn(inner)));
    }
}

export function hearDrops() {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", async (event) => {
        event.preventDefault();
        const found = [...(event.dataTransfer?.items ?? [])].map((item) => {
            const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
            return entry?.isDirectory ? filesIn(entry) : /** @type {[string, File][]} */ (file ? [[file.name, file]] : []);
        });
        const taken = await takeIn((await Promise.all(found)).flat());
        const path = taken.length > 1 ? await pickToOpen("Which file should be opened?", (path) => taken.includes(path)) : taken[0];
        // A picker that is open takes the file, as if it had been chosen there.
        const picker = document.querySelector("input[type=file]")?.closest("dialog");
        if (path) picker ? picker.close(path) : pass(dropped, path);
    });
}
