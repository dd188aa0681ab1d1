-- A poll whose organiser is signed in. Only such a poll sends email, or appears on members' home pages.
CREATE TABLE mailings (
  poll_id text PRIMARY KEY REFERENCES polls ON DELETE CASCADE,
  owner uuid REFERENCES accounts ON DELETE SET NULL,
  -- The organiser's, for writing deadlines.
  time_zone text NOT NULL,
  -- Why this poll replaces an earlier one, if it does.
  explanation text,
  -- Both are set when the manifest is published.
  title text,
  observer_fragment text,
  reminded_at timestamptz
);

CREATE INDEX mailings_by_owner ON mailings (owner);

-- Addresses stay out of the manifest, and so out of the record.
CREATE TABLE recipients (
  poll_id text NOT NULL REFERENCES mailings ON DELETE CASCADE,
  role text NOT NULL CHECK (role IN ('seat', 'closer', 'organiser')),
  -- The index of the seat or closer.
  position integer NOT NULL,
  -- Null for a mailed seat.
  account uuid REFERENCES accounts ON DELETE CASCADE,
  -- The identity key behind a member's own seat or closer key. Once the account has another, they cannot act.
  identity text,
  email text NOT NULL,
  -- Has voted, stood aside or given a share.
  has_acted boolean NOT NULL DEFAULT false,
  -- Of the latest email.
  delivery text CHECK (delivery IN ('queued', 'sent', 'retrying', 'failed', 'opted-out')),
  reason text,
  -- How many emails with this seat's link may have arrived. Only at zero may the address be corrected.
  copies integer NOT NULL DEFAULT 0,
  -- Raised when the invitation is sent anew, which voids the attempts still queued.
  round integer NOT NULL DEFAULT 0,
  PRIMARY KEY (poll_id, role, position)
);

CREATE INDEX recipients_by_account ON recipients (account);

CREATE TABLE groups (
  owner uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  id uuid NOT NULL,
  name text NOT NULL,
  people jsonb NOT NULL,
  invited_at timestamptz,
  PRIMARY KEY (owner, id)
);
