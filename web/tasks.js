// The other half of src/task/browser.rs.

/** Each holds a whole copy of the game. */
const MOST_WORKERS = 4;

/** @type {{program: WebAssembly.Module, onFailure: () => void}} */
let setup;
/** @type {Map<number, {worker: Worker, answers: string[]}>} */
const workers = new Map();
let lastId = 0;

/**
 * @param {WebAssembly.Module} program
 * @param {() => void} onFailure
 */
export function useProgram(program, onFailure) {
    setup = { program, onFailure };
}

export function spareCores() {
    return Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
}

/** @param {() => void} work */
export function afterThisFrame(work) {
    requestAnimationFrame(() => setTimeout(work));
}

/** @param {string} service */
export function startWorker(service) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: service });
    /** @type {string[]} */
    const answers = [];
    worker.onmessage = (message) => answers.push(message.data);
    worker.onerror = setup.onFailure;
    worker.postMessage(setup.program);
    workers.set(++lastId, { worker, answers });
    return lastId;
}

/** @param {number} id */
export function stopWorker(id) {
    workers.get(id)?.worker.terminate();
    workers.delete(id);
}

/**
 * @param {number} id
 * @param {string} question
 */
export function askWorker(id, question) {
    workers.get(id)?.worker.postMessage(question);
}

/** @param {number} id */
export function takeAnswer(id) {
    return workers.get(id)?.answers.shift();
}

export function ownService() {
    return "document" in self ? undefined : globalThis.self.name;
}

/** @param {(question: string) => void} answer */
export function onQuestion(answer) {
    self.onmessage = (message) => answer(message.data);
}

/** @param {string} answer */
export function sendAnswer(answer) {
    self.postMessage(answer);
}
