// Choosing a file: one that the browser keeps, or one from the user's device.

import { button, element, showDialog } from "./elements.js";
import { FOLDER, add, download, nameOf, paths, remove } from "./store.js";

/** The largest file that the game reads, a save. */
const MOST_MIB = 640;
const COMPANION = /\.(roster\.ron|rules\.ron|png|jpe?g|webp)$/i;

/**
 * @param {string} title
 * @param {string} words
 */
export function tell(title, words) {
    const footer = element("footer", button("Go on", () => dialog.close()));
    const dialog = showDialog(title, element("p", words), footer);
}

/**
 * Stores files that were picked or dropped, each under its name, and gives those that could be meant for opening.
 * @param {[string, File][]} named
 */
export async function takeIn(named) {
    const taken = [];
    for (const [name, file] of named) {
        const path = `${FOLDER}/${name}`;
        try {
            if (file.size > MOST_MIB * 2 ** 20) throw new Error(`It is over ${MOST_MIB} MiB.`);
            const aside = add(path, new Uint8Array(await file.arrayBuffer()));
            if (aside) {
                tell(`There was another ${name}`, `It had changes that you had not downloaded, so it is kept as ${nameOf(aside)}.`);
            }
            taken.push(path);
        } catch (error) {
            tell(`${name} cannot be read`, /** @type {Error} */ (error).message);
        }
    }
    const main = taken.filter((path) => !COMPANION.test(path));
    return main.length > 0 ? main : taken;
}

/**
 * @param {string} title
 * @param {(path: string) => boolean} suits
 * @returns {Promise<string>} Empty if nothing is chosen.
 */
export function pickToOpen(title, suits) {
    const list = element("div");
    const row = (/** @type {string} */ path) => element(
        "li",
        button(path.slice(FOLDER.length + 1), () => dialog.close(path)),
        button("Download", () => download(path)),
        button("Delete", () => {
            if (confirm(`Delete ${nameOf(path)} from this browser?`)) remove(path);
            fill();
        }),
    );
    const fill = () => {
        const rows = paths().filter((path) => path.startsWith(`${FOLDER}/`) && suits(path)).sort().map(row);
        list.replaceChildren(...(rows.length > 0 ? [element("p", "Or choose one that is in this browser:"), element("ul", ...rows)] : []));
    };
    const input = Object.assign(element("input"), { type: "file", multiple: true, hidden: true });
    input.onchange = async () => {
        const taken = await takeIn([...(input.files ?? [])].map((file) => [file.name, file]));
        // The game says what is wrong with a single file of the wrong kind.
        const [first, second] = taken.length > 1 ? taken.filter(suits) : taken;
        first && !second ? dialog.close(first) : fill();
    };
    const dialog = showDialog(
        title,
        element("p", "If a file needs others, such as a scene's picture or roster, choose them all together."),
        element("footer", button("Choose from this device...", () => input.click()), button("Cancel", () => dialog.close())),
        list,
        input,
    );
    fill();
    return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue)));
}

/**
 * @param {string} title
 * @param {string} name
 * @param {string} folder
 * @returns {Promise<string>} Empty if nothing is chosen.
 */
export function pickToSave(title, name, folder) {
    const input = Object.assign(element("input"), { value: name, ariaLabel: "File name", required: true });
    const path = () => `${folder}/${input.value.trim().replace(/^\.+|[/\\]/g, "-")}`;
    const save = element("button");
    input.oninput = () => (save.textContent = paths().includes(path()) ? "Replace that file" : "Save");
    input.dispatchEvent(new Event("input"));
    const form = element("form", input, element("footer", save, button("Cancel", () => dialog.close())));
    form.onsubmit = (event) => {
        event.preventDefault();
        dialog.close(path());
    };
    const dialog = showDialog(title, form);
    input.setSelectionRange(0, name.indexOf("."));
    return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue)));
}
