import * as wasm from "#wasm/poll.js";
import { exposeModule } from "./expose.ts";

exposeModule(wasm);
