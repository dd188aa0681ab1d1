import { expose } from "comlink";
import { auditRecord } from "../../client/audit/index.ts";

expose((_name: string, [json, receipt]: [unknown, string?]) => {
  let percent = 0;
  function onProgress(done: number, total: number): void {
    const now = Math.floor((100 * done) / total);
    if (now > percent) postMessage({ percent: now });
    percent = now;
  }
  return auditRecord(json, { receipt, onProgress });
});
