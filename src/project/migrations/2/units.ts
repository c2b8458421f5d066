export const UNITS: string = `
-- One row, with the ordered rules as JSON.
CREATE TABLE unit_rules (id INTEGER PRIMARY KEY AUTOINCREMENT, rules TEXT NOT NULL) STRICT;
CREATE TABLE undo_unit_rules AS SELECT 0 AS edit_id, * FROM unit_rules;
CREATE TABLE overrides (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, from_depth REAL NOT NULL,
  to_depth REAL NOT NULL, stratum TEXT, lithology TEXT) STRICT;
CREATE TABLE undo_overrides AS SELECT 0 AS edit_id, * FROM overrides;
-- The logs as the rules and overrides make them. Empty while there are none.
CREATE TABLE units (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, from_depth REAL NOT NULL,
  to_depth REAL NOT NULL, stratum TEXT, lithology TEXT) STRICT;
CREATE INDEX units_0 ON units (hole_id);
CREATE TABLE undo_units AS SELECT 0 AS edit_id, * FROM units;
UPDATE runs SET digest = json_set(digest, '$.units', '') WHERE digest ->> 'intervals' NOT NULL;
`
