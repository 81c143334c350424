// Decides which keys are the browser's, and gives a tablet its keyboard.

/** With Ctrl or Cmd, these are the game's. Other letters, such as reload and paste, stay the browser's. */
const SHORTCUTS = ["a", "e", "g", "o", "s", "y", "z"];
const BROWSERS_KEYS = ["F5", "F11", "F12"];

/** @param {HTMLElement} canvas */
export function hearInput(canvas) {
    // The game takes every key that reaches it, so this listener must be the first.
    canvas.addEventListener("keydown", (event) => {
        const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.length === 1;
        const isBrowsers = isShortcut ? !SHORTCUTS.includes(event.key.toLowerCase()) : BROWSERS_KEYS.includes(event.key);
        // bevy_egui also listens for Backspace on the whole page, and would count it twice.
        isBrowsers ? event.stopImmediatePropagation() : event.stopPropagation();
    });
    if (navigator.maxTouchPoints > 0) hearScreenKeyboard(canvas);
}

/**
 * bevy_egui takes text from an on-screen keyboard through a hidden field.
 * @param {HTMLElement} canvas
 */
function hearScreenKeyboard(canvas) {
    // It does so only if the browser names a phone or a tablet, and many tablets do not.
    const name = navigator.userAgent;
    Object.defineProperty(navigator, "userAgent", { value: `${name} ${name.includes("Macintosh") ? "iPad" : "Android"}` });
    const isField = (/** @type {EventTarget | null} */ target) => target instanceof Element && target.id === "egui_text_agent";
    // A game that has lost the keyboard would ignore the text.
    canvas.addEventListener("blur", (event) => isField(event.relatedTarget) && event.stopImmediatePropagation());
    for (const kind of /** @type {const} */ (["keydown", "keyup"])) {
        addEventListener(kind, ({ target, key }) => {
            // The field passes on no Enter. Any other key is passed on as Shift, only to wake the game.
            const passed = key === "Enter" ? { key, code: key } : { key: "Shift", code: "ShiftRight" };
            if (isField(target)) canvas.dispatchEvent(new KeyboardEvent(kind, passed));
        });
    }
}
