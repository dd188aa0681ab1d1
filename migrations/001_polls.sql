-- A poll is reserved first, so that its manifest can name the server's key.
CREATE TABLE polls (
  id text PRIMARY KEY,
  state text NOT NULL CHECK (state IN ('reserved', 'open', 'closing', 'decided', 'no-quorum', 'cancelled')),
  -- Erased when the poll ends.
  server_secret text,
  manifest bytea,
  -- The core's state after the last part, so that the next costs only its own verification.
  checkpoint bytea,
  -- How many parts the record has, counting the manifest as part 0.
  length integer NOT NULL DEFAULT 0,
  deadline timestamptz,
  is_sample boolean NOT NULL,
  -- When an unused reservation or a sample poll is deleted.
  expires_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX polls_due ON polls (deadline) WHERE state = 'open';
CREATE INDEX polls_expiring ON polls (expires_at) WHERE expires_at IS NOT NULL;

-- The record after the manifest. Rows are only ever added.
CREATE TABLE parts (
  poll_id text NOT NULL REFERENCES polls ON DELETE CASCADE,
  position integer NOT NULL,
  kind text NOT NULL CHECK (kind IN ('step', 'notice', 'freeze', 'share', 'result')),
  bytes bytea NOT NULL,
  -- SHA-256 of the bytes, to recognise a part that is sent again.
  digest bytea NOT NULL,
  receipt bytea CHECK ((receipt IS NOT NULL) = (kind = 'step')),
  PRIMARY KEY (poll_id, position),
  UNIQUE (poll_id, digest)
);

-- Curve points do not compress, so PostgreSQL need not try.
ALTER TABLE parts ALTER COLUMN bytes SET STORAGE EXTERNAL;

-- Seats waiting to vote, first come first served.
CREATE TABLE turns (
  poll_id text NOT NULL REFERENCES polls ON DELETE CASCADE,
  seat integer NOT NULL,
  ticket bigint GENERATED ALWAYS AS IDENTITY,
  -- Set when the seat reaches the front.
  expires_at timestamptz,
  PRIMARY KEY (poll_id, seat)
);
