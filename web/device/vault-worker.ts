import * as wasm from "#wasm/vault.js";
import { exposeModule } from "./expose.ts";

exposeModule(wasm);
