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
    // bevy_egui takes text from an on-screen keyboard only if the browser names a phone or a tablet, and many tablets do not.
    if (navigator.maxTouchPoints > 0) {
        const name = navigator.userAgent;
        Object.defineProperty(navigator, "userAgent", { value: `${name} ${name.includes("Macintosh") ? "iPad" : "Android"}` });
    }
}
