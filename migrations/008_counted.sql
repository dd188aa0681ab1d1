ALTER TABLE polls
  -- Set in a counted poll: the little that its next ballot needs, so that a ballot costs the same in any poll.
  ADD COLUMN urn bytea,
  -- Ballots leave the checkpoint behind. This is the length of the record that it stands for.
  ADD COLUMN checkpoint_length integer;

-- The seats of a counted poll.
CREATE TABLE voters (
  poll_id text NOT NULL REFERENCES polls ON DELETE CASCADE,
  seat integer NOT NULL,
  -- Its key, weight and allowance, as the core wrote them.
  terms bytea NOT NULL,
  stood_aside boolean NOT NULL DEFAULT false,
  PRIMARY KEY (poll_id, seat)
);

-- A ballot's stub and receipt are a step in `parts`.
CREATE TABLE ballots (
  poll_id text NOT NULL REFERENCES polls ON DELETE CASCADE,
  -- Among the ballots, from 0.
  position integer NOT NULL,
  seat integer NOT NULL,
  -- The position of its stub in `parts`.
  part integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (poll_id, position)
);

CREATE INDEX ballots_by_seat ON ballots (poll_id, seat, position);

ALTER TABLE ballots ALTER COLUMN bytes SET STORAGE EXTERNAL;
