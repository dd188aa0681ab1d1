import { type ReactNode, useEffect, useState } from "react";
import { verify as words } from "../messages/verify.ts";

/** Takes files dropped anywhere on the page, since the browser would leave it to show one that missed. */
export function DropZone({ onFiles }: { onFiles: (files: File[]) => void }): ReactNode {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    function follow(event: DragEvent): void {
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onFiles([...(event.dataTransfer?.files ?? [])]);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);

  return (
    <div className={isOver ? "drop-zone stack over" : "drop-zone stack"}>
      <strong>{words.drop}</strong>
      <label className="button primary file">
        {words.choose}
        <input
          type="file"
          multiple
          onChange={({ target }) => {
            onFiles([...(target.files ?? [])]);
            // So that the same file can be chosen again.
            target.value = "";
          }}
        />
      </label>
      <p className="quiet">
        {words.whereFrom} {words.private}
      </p>
    </div>
  );
}
