import * as wasm from "#wasm/poll.js";
import { exposeModule } from "./expose.ts";

exposeModule(wasm, new URL("../../wasm/pkg/poll_lean_bg.wasm", import.meta.url));
