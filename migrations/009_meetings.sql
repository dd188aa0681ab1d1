CREATE TABLE meetings (
  id text PRIMARY KEY,
  -- Null once the meeting is deleted.
  charter bytea,
  created_at timestamptz NOT NULL DEFAULT now()
);

-- The chair's log. Rows are only ever added, and the key lets one entry alone take each position.
CREATE TABLE meeting_entries (
  meeting_id text NOT NULL REFERENCES meetings ON DELETE CASCADE,
  position integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (meeting_id, position)
);
