// npm run build [-- wasm | node | web]
import { main } from "./shell.mjs";
import { build } from "./stages/index.mjs";

main(build);
