// What wasm-bindgen writes as mindfield.js.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
