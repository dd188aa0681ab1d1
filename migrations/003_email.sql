-- The queue itself is in the schema pgboss, which pg-boss creates and updates.

CREATE TABLE mail_opt_outs (
  -- Derived from the address and the site's secret.
  recipient bytea PRIMARY KEY
);

CREATE TABLE mail_spending (
  account text NOT NULL,
  emails integer NOT NULL CHECK (emails > 0),
  spent_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX mail_spending_by_account ON mail_spending (account);

-- Gives how many emails the account had left, and spends `wanted` if that is enough.
-- As a function, it keeps its lock from the count to the insert even outside a transaction.
CREATE FUNCTION spend_mail_allowance(spender text, wanted integer, per_day integer) RETURNS integer AS $$
DECLARE
  available integer;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('mail allowance'), hashtext(spender));
  SELECT greatest(per_day - coalesce(sum(emails), 0), 0) INTO available
    FROM mail_spending WHERE account = spender AND spent_at > now() - interval '24 hours';
  IF wanted <= available THEN
    INSERT INTO mail_spending (account, emails) VALUES (spender, wanted);
  END IF;
  RETURN available;
END
$$ LANGUAGE plpgsql;
