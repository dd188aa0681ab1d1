import { exposeModule } from "../device/expose.ts";
import * as benchmark from "./measure.ts";

exposeModule(benchmark);
