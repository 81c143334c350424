// Says that the browser will not keep the game's files, and offers each as a download.

import { button, byId, element } from "./elements.js";
import { download, nameOf } from "./store.js";

/** It is of no use outside the game, and File > Save downloads the same work. */
const TABLES_AUTOSAVE = "/profile/table/";
/** What the user has been told of, so that each autosave does not bring the notice back. @type {Set<string>} */
const told = new Set();

/** @type {import("./store.js").OnTrouble} */
export function showTrouble(error, paths) {
    const notice = byId("trouble");
    if (!error) {
        notice.hidden = true;
        return told.clear();
    }
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const title = isFull ? "This browser's storage is full" : "This browser will not store the game's files";
    const words = "You can go on playing, but new saves and settings last only until you close the page. "
        + "Saving a game or a scene still downloads it.";
    const rows = paths
        .filter((path) => !path.startsWith(TABLES_AUTOSAVE))
        .map((path) => element("li", button(`Download ${nameOf(path)}`, () => download(path))));
    const close = button("Go on", () => {
        notice.hidden = true;
        byId("game").focus();
    });
    notice.replaceChildren(element("h2", title), element("p", words), element("ul", ...rows), element("footer", close));
    for (const news of [title, ...paths].filter((news) => !told.has(news))) {
        told.add(news);
        notice.hidden = false;
    }
}
