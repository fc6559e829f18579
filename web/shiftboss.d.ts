// What wasm-bindgen's loader offers. scripts/web makes the loader itself.
export default function start(options: { module_or_path: Response }): Promise<unknown>;
