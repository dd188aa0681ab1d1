import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * The folder that holds package.json, and so migrations/, wasm/pkg/ and dist/. The package looks itself
 * up by name because this file lies at different depths as source and once compiled.
 */
export const packageRoot: string = dirname(createRequire(import.meta.url).resolve("tacit/package.json"));

export const webRoot: string = join(packageRoot, "dist/web");
