// Making the page's few elements. Every string goes in as text, never as markup.

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick) {
    return Object.assign(element("button", label), { onclick, type: "button" });
}

/**
 * Shows a dialog, which goes when it is closed.
 * @param {string} title
 * @param {...Node} children
 */
export function showDialog(title, ...children) {
    const dialog = element("dialog", element("h2", title), ...children);
    dialog.addEventListener("close", () => {
        dialog.remove();
        byId("game").focus();
    });
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}
