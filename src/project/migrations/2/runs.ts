export const RUNS: string = `
ALTER TABLE runs ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
-- Of each kind, the run with the highest is in use.
ALTER TABLE runs ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET chosen = id;
`
