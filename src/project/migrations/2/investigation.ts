export const INVESTIGATION: string = `
ALTER TABLE intervals ADD COLUMN derived TEXT;
ALTER TABLE undo_intervals ADD COLUMN derived TEXT;
ALTER TABLE samples ADD COLUMN bound TEXT;
ALTER TABLE undo_samples ADD COLUMN bound TEXT;
ALTER TABLE samples ADD COLUMN excluded TEXT;
ALTER TABLE undo_samples ADD COLUMN excluded TEXT;
ALTER TABLE water_strikes ADD COLUMN rose_to REAL;
ALTER TABLE undo_water_strikes ADD COLUMN rose_to REAL;
-- A curve's readings are its depths and then its values, as doubles.
CREATE TABLE curves (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, property TEXT NOT NULL,
  unit TEXT, readings BLOB NOT NULL) STRICT;
CREATE INDEX curves_0 ON curves (hole_id);
CREATE TABLE undo_curves AS SELECT 0 AS edit_id, * FROM curves;
CREATE TABLE other_logs (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, from_depth REAL NOT NULL,
  to_depth REAL NOT NULL, log TEXT NOT NULL, value TEXT NOT NULL, source TEXT) STRICT;
CREATE INDEX other_logs_0 ON other_logs (hole_id);
CREATE TABLE undo_other_logs AS SELECT 0 AS edit_id, * FROM other_logs;
CREATE TABLE piezometers (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, piezometer TEXT,
  from_depth REAL NOT NULL, to_depth REAL NOT NULL, source TEXT) STRICT;
CREATE TABLE undo_piezometers AS SELECT 0 AS edit_id, * FROM piezometers;
CREATE TABLE water_readings (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, piezometer TEXT,
  time TEXT NOT NULL, depth REAL, source TEXT) STRICT;
CREATE INDEX water_readings_0 ON water_readings (hole_id);
CREATE TABLE undo_water_readings AS SELECT 0 AS edit_id, * FROM water_readings;
-- A group's content is JSON: its headings, its units and its rows.
CREATE TABLE ags_groups (id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL, name TEXT NOT NULL,
  content TEXT NOT NULL) STRICT;
CREATE TABLE undo_ags_groups AS SELECT 0 AS edit_id, * FROM ags_groups;
UPDATE runs SET digest = json_set(digest, '$.curves', '') WHERE digest ->> 'samples' NOT NULL;
`
