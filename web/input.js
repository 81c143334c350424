// Decides which keys and gestures are the browser's, and which are the game's.

/** With Ctrl or Cmd, the table's shortcuts. Others, such as reload and paste, stay the browser's. */
const SHORTCUTS = ["e", "g", "o", "s", "y", "z"];
const BROWSERS_KEYS = ["F5", "F11", "F12"];

/** @param {HTMLElement} canvas */
export function hearInput(canvas) {
    canvas.addEventListener("keydown", (event) => {
        const isGames = event.ctrlKey || event.metaKey
            ? SHORTCUTS.includes(event.key.toLowerCase())
            : !BROWSERS_KEYS.includes(event.key);
        if (isGames) event.preventDefault();
    });
    // Left alone, a tap would be followed by a mouse's click.
    for (const kind of ["contextmenu", "wheel", "touchstart"]) {
        canvas.addEventListener(kind, (event) => event.preventDefault(), { passive: false });
    }
}
