import { type ReactNode, useMemo, useState } from "react";
import type { Seat } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";

const SHOWN_AT_FIRST = 30;
/** More rows than this at once would stall a phone. */
const MOST_AT_ONCE = 500;

/** People type names without their capitals and accents. */
const plain = (name: string): string => name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export interface SeatSearch {
  shown: { seat: Seat; index: number }[];
  /** Goes above the list, and `more` below it. A short list has neither. */
  field: ReactNode;
  more: ReactNode;
}

/** Keeps a list of seats, or of those of one kind, usable however long it is. */
export function useSeatSearch(seats: Seat[], label: string, kind?: Seat["kind"]): SeatSearch {
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const all = useMemo(
    () =>
      seats
        .map((seat, index) => ({ seat, index, key: plain(seat.name) }))
        .filter(({ seat }) => !kind || seat.kind === kind),
    [seats, kind],
  );
  const found = useMemo(() => {
    const wanted = plain(query).split(" ");
    return all.filter(({ key }) => wanted.every((word) => key.includes(word)));
  }, [all, query]);

  function search(text: string): void {
    setQuery(text);
    setLimit(SHOWN_AT_FIRST);
  }

  const hidden = found.length - limit;
  return {
    shown: found.slice(0, limit),
    field: all.length > SHOWN_AT_FIRST && (
      <>
        <input
          type="search"
          aria-label={label}
          placeholder={label}
          value={query}
          onChange={({ target }) => search(target.value)}
        />
        <p role="status" className="quiet unless-empty">
          {query && t.poll.found(found.length)}
        </p>
      </>
    ),
    more: hidden > 0 && (
      <button type="button" className="plain" onClick={() => setLimit(limit + MOST_AT_ONCE)}>
        {hidden > MOST_AT_ONCE ? t.poll.showMore(MOST_AT_ONCE, hidden) : t.poll.showAll(found.length)}
      </button>
    ),
  };
}
