-- Login keys, cookies and links are stored only as SHA-256 hashes, and an account's keys only wrapped.
CREATE TABLE accounts (
  id uuid PRIMARY KEY,
  email text NOT NULL UNIQUE,
  name text NOT NULL,
  identity text NOT NULL,
  seat_credential text NOT NULL,
  closer_credential text NOT NULL,
  password_hash bytea NOT NULL,
  password_keys text NOT NULL,
  recovery_hash bytea NOT NULL,
  recovery_keys text NOT NULL,
  -- Sealed by the member's devices. Revision 0 has none.
  data bytea,
  data_revision integer NOT NULL DEFAULT 0,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE sessions (
  -- Of the login key that follows from the device's key.
  device_hash bytea PRIMARY KEY,
  -- The account's keys, wrapped for that device. Without this row the device's key opens nothing.
  device_keys text NOT NULL,
  account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  kind text NOT NULL CHECK (kind IN ('remembered', 'browser', 'page')),
  cookie_hash bytea CHECK ((cookie_hash IS NULL) = (kind = 'page')),
  expires_at timestamptz NOT NULL
);

CREATE INDEX sessions_of_account ON sessions (account_id);
CREATE INDEX sessions_expiring ON sessions (expires_at);

-- Emailed links, which prove that someone reads an address.
CREATE TABLE account_links (
  token_hash bytea PRIMARY KEY,
  purpose text NOT NULL CHECK (purpose IN ('register', 'reset')),
  email text NOT NULL,
  expires_at timestamptz NOT NULL
);

CREATE INDEX account_links_by_email ON account_links (email);

-- Attempts by address, whether or not it has an account. The key is a keyed hash, so no address is kept.
CREATE TABLE account_counters (
  key bytea PRIMARY KEY,
  count integer NOT NULL,
  expires_at timestamptz NOT NULL
);
