// A second copy of the game, which only answers questions. Its first message is the program.

import start from "./mindfield.js";

self.onmessage = async ({ data: program }) => {
    /** @type {MessageEvent[]} */
    const early = [];
    self.onmessage = (message) => early.push(message);
    try {
        await start({ module_or_path: program });
        for (const message of early) self.onmessage(message);
    } catch (error) {
        reportError(error);
    }
};
