export const MODEL: string = `
ALTER TABLE strata_order ADD COLUMN relation TEXT;
ALTER TABLE undo_strata_order ADD COLUMN relation TEXT;

-- The terrain that model runs were built on, kept once for all of them and until the last has gone.
CREATE TABLE run_terrains (hash TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT;
ALTER TABLE runs ADD COLUMN terrain TEXT;
CREATE TRIGGER drop_run_terrain AFTER DELETE ON runs BEGIN
  DELETE FROM run_terrains WHERE hash = old.terrain AND NOT EXISTS (SELECT 1 FROM runs WHERE terrain = old.terrain);
END;
`
