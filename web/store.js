// The other half of src/storage/store/browser.rs: files by their paths.
//
// The game cannot wait for IndexedDB, so every file is also held in memory, and other tabs are told of each change.

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, changedAt: number, isOnDevice: boolean}} StoredFile */
/** @typedef {{changed?: [string, StoredFile | undefined][], locked?: string[], unlocked?: string[], isNew?: boolean}} News */
/** @typedef {(error: unknown, paths: string[]) => void} OnTrouble */

export const FOLDER = "/files";
/** Maps to import and exports. They can be large, and the user has them. */
const PASSING = /\.(dd2vtt|df2vtt|uvtt|json|db|svg|txt|html)$/i;

/** @type {Map<string, StoredFile>} */
const files = new Map();
/** The paths whose last change is not in the database. @type {Set<string>} */
const unstored = new Set();
/** @type {Set<string>} */
const ownLocks = new Set();
/** @type {Set<string>} */
const othersLocks = new Set();
/** @type {Promise<IDBDatabase>} */
let database;
/** @type {BroadcastChannel} */
let tabs;
/** @type {OnTrouble} */
let onTrouble;
/** @type {unknown} */
let lastError;

/**
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => void} work
 * @returns {Promise<unknown>}
 */
async function transact(mode, work) {
    const transaction = (await database).transaction("files", mode);
    work(transaction.objectStore("files"));
    return new Promise((done, fail) => {
        transaction.oncomplete = done;
        transaction.onabort = () => fail(transaction.error);
    });
}

/** @param {News} news */
function tellTabs(news) {
    tabs.postMessage(news);
}

/** @param {News} news */
function hearTab({ changed = [], locked = [], unlocked = [], isNew }) {
    for (const [path, file] of changed) file ? files.set(path, file) : files.delete(path);
    for (const path of locked) othersLocks.add(path);
    for (const path of unlocked) othersLocks.delete(path);
    if (isNew) tellTabs({ locked: [...ownLocks] });
}

/** @param {OnTrouble} report */
export async function openStore(report) {
    // Sites in other folders of one host keep their own files.
    const name = `mindfield ${new URL("..", import.meta.url).pathname}`;
    onTrouble = report;
    tabs = new BroadcastChannel(name);
    tabs.onmessage = (message) => hearTab(message.data);
    tellTabs({ isNew: true });
    addEventListener("pagehide", () => tellTabs({ unlocked: [...ownLocks] }));
    addEventListener("beforeunload", (event) => atRisk().length > 0 && event.preventDefault());
    database = new Promise((done, fail) => {
        const request = indexedDB.open(name);
        request.onupgradeneeded = () => request.result.createObjectStore("files");
        request.onsuccess = () => done(request.result);
        request.onerror = () => fail(request.error);
    });
    try {
        await transact("readonly", (table) => {
            const request = table.openCursor();
            request.onsuccess = () => {
                if (request.result) files.set(String(request.result.key), request.result.value);
                request.result?.continue();
            };
        });
    } catch (error) {
        // A new file could otherwise replace one that was not read.
        database = Promise.reject(error);
        database.catch(() => report(error, []));
    }
}

/** The files that would be lost if the page closed now. */
function atRisk() {
    return [...unstored].filter((path) => files.get(path)?.isOnDevice === false);
}

/**
 * Copies these files, or their absence, to the database: all of them or none.
 * @param {...string} changed
 */
async function store(...changed) {
    const kept = changed.filter((path) => !PASSING.test(path));
    /** @type {[string, StoredFile | undefined][]} */
    const entries = kept.map((path) => [path, files.get(path)]);
    tellTabs({ changed: entries });
    const hadTrouble = unstored.size > 0;
    try {
        await transact("readwrite", (table) => {
            for (const [path, file] of entries) file ? table.put(file, path) : table.delete(path);
        });
        for (const path of kept) unstored.delete(path);
    } catch (error) {
        lastError = error;
        for (const path of kept) unstored.add(path);
    }
    if (unstored.size > 0 || hadTrouble) {
        onTrouble(unstored.size > 0 ? lastError : undefined, atRisk());
    }
}

export function paths() {
    return [...files.keys()];
}

/** @param {string} path */
export function size(path) {
    return files.get(path)?.bytes.length;
}

/** @param {string} path */
export function changedAt(path) {
    return files.get(path)?.changedAt;
}

/**
 * @param {string} path
 * @param {number} most
 */
export function read(path, most) {
    return files.get(path)?.bytes.subarray(0, most);
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes They lie in the game's memory, and so are copied.
 */
export function write(path, bytes) {
    files.set(path, { bytes: bytes.slice(), changedAt: Date.now(), isOnDevice: false });
    store(path);
}

/**
 * @param {string} from
 * @param {string} to
 */
export function rename(from, to) {
    const file = files.get(from);
    if (!file) return;
    files.delete(from);
    files.set(to, file);
    store(from, to);
}

/** @param {string} path */
export function remove(path) {
    // There may now be room for what did not fit.
    if (files.delete(path)) store(path).then(() => unstored.forEach((other) => store(other)));
}

/**
 * Takes in a file from the user's device. If that would replace the only copy of another, the other is renamed.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {string | undefined} The other's new path.
 */
export function add(path, bytes) {
    const old = files.get(path);
    let aside;
    if (old && !old.isOnDevice && indexedDB.cmp(old.bytes, bytes) !== 0) {
        for (let number = 1; !aside || files.has(aside); number++) {
            aside = path.replace(/[^/]*$/, (name) => `earlier-${number}-${name}`);
        }
        rename(path, aside);
    }
    files.set(path, { bytes, changedAt: Date.now(), isOnDevice: true });
    store(path);
    return aside;
}

/** @param {string} path */
export function nameOf(path) {
    return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {string} path */
export function download(path) {
    const file = files.get(path);
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file.bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: nameOf(path) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    file.isOnDevice = true;
    store(path);
}

/** @param {string} path */
export function handOver(path) {
    if (files.get(path)?.isOnDevice === false) download(path);
}

/** @param {string} path */
export function lock(path) {
    if (ownLocks.has(path) || othersLocks.has(path)) return false;
    ownLocks.add(path);
    tellTabs({ locked: [path] });
    return true;
}

/** @param {string} path */
export function unlock(path) {
    ownLocks.delete(path);
    tellTabs({ unlocked: [path] });
}
