// Released: never change it. AUTOINCREMENT never reuses an id, so undo can tell an edit's new rows by their ids alone.
// Undo covers each table that has an `undo_` twin, whose columns must be `edit_id` and then the table's own.
export const FORMAT_1: string = `
CREATE TABLE site (id INTEGER PRIMARY KEY AUTOINCREMENT, crs TEXT, horizontal_unit TEXT, vertical_unit TEXT, synthetic
  INTEGER NOT NULL) STRICT;
CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, name TEXT, created TEXT NOT NULL,
  settings TEXT NOT NULL, digest TEXT NOT NULL, summary TEXT NOT NULL) STRICT;
CREATE TABLE run_parts (id INTEGER PRIMARY KEY AUTOINCREMENT, run_id INTEGER NOT NULL REFERENCES runs ON DELETE
  CASCADE, name TEXT NOT NULL, data BLOB NOT NULL, UNIQUE (run_id, name)) STRICT;
CREATE TABLE revisions (id INTEGER PRIMARY KEY AUTOINCREMENT, table_name TEXT NOT NULL UNIQUE, revision TEXT NOT NULL)
  STRICT;
CREATE TABLE edits (id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0)
  STRICT;
CREATE TABLE edit_tables (id INTEGER PRIMARY KEY AUTOINCREMENT, edit_id INTEGER NOT NULL REFERENCES edits ON DELETE
  CASCADE, table_name TEXT NOT NULL, other_revision TEXT NOT NULL) STRICT;
CREATE TABLE edit_rows (id INTEGER PRIMARY KEY AUTOINCREMENT, edit_id INTEGER NOT NULL REFERENCES edits ON DELETE
  CASCADE, table_name TEXT NOT NULL, first_id INTEGER NOT NULL, last_id INTEGER NOT NULL) STRICT;
CREATE INDEX edit_rows_0 ON edit_rows (edit_id, table_name);
CREATE TABLE collars (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL UNIQUE, x REAL NOT NULL, y REAL NOT
  NULL, z REAL, ground REAL) STRICT;
CREATE TABLE intervals (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, from_depth REAL NOT NULL,
  to_depth REAL NOT NULL, stratum TEXT, lithology TEXT, description TEXT, legend TEXT, source TEXT) STRICT;
CREATE INDEX intervals_0 ON intervals (hole_id);
CREATE TABLE samples (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, depth REAL NOT NULL, property TEXT
  NOT NULL, value REAL NOT NULL, source TEXT) STRICT;
CREATE INDEX samples_0 ON samples (hole_id);
CREATE TABLE surveys (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, depth REAL NOT NULL, azimuth REAL
  NOT NULL, dip REAL NOT NULL) STRICT;
CREATE INDEX surveys_0 ON surveys (hole_id);
CREATE TABLE picks (id INTEGER PRIMARY KEY AUTOINCREMENT, horizon TEXT NOT NULL, x REAL NOT NULL, y REAL NOT NULL, z
  REAL NOT NULL, hole_id TEXT, depth REAL, keeps TEXT, source TEXT) STRICT;
CREATE TABLE water_strikes (id INTEGER PRIMARY KEY AUTOINCREMENT, hole_id TEXT NOT NULL, depth REAL NOT NULL, source
  TEXT) STRICT;
CREATE TABLE renames (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, written TEXT NOT NULL, name TEXT NOT
  NULL) STRICT;
CREATE TABLE legend_codes (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE, description TEXT,
  lithology TEXT) STRICT;
CREATE TABLE map_layers (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, summary TEXT NOT NULL, data
  BLOB NOT NULL) STRICT;
CREATE TABLE terrain (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, summary TEXT NOT NULL, data
  BLOB NOT NULL) STRICT;
CREATE TABLE boundary (id INTEGER PRIMARY KEY AUTOINCREMENT, rings TEXT NOT NULL) STRICT;
CREATE TABLE faults (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, line TEXT NOT NULL, claims TEXT
  NOT NULL, youngest_stratum TEXT) STRICT;
CREATE TABLE fault_throws (id INTEGER PRIMARY KEY AUTOINCREMENT, fault_id INTEGER NOT NULL, horizon TEXT NOT NULL,
  throw REAL NOT NULL, UNIQUE (fault_id, horizon)) STRICT;
CREATE TABLE fault_horizons (id INTEGER PRIMARY KEY AUTOINCREMENT, fault_id INTEGER NOT NULL, horizon TEXT NOT NULL,
  UNIQUE (fault_id, horizon)) STRICT;
CREATE TABLE rejected_traces (id INTEGER PRIMARY KEY AUTOINCREMENT, horizon TEXT NOT NULL, line TEXT NOT NULL) STRICT;
CREATE TABLE excluded_picks (id INTEGER PRIMARY KEY AUTOINCREMENT, horizon TEXT NOT NULL, x REAL NOT NULL, y REAL NOT
  NULL, z REAL NOT NULL, hole_id TEXT) STRICT;
CREATE TABLE erosional_contacts (id INTEGER PRIMARY KEY AUTOINCREMENT, horizon TEXT NOT NULL UNIQUE, erosional INTEGER
  NOT NULL) STRICT;
CREATE TABLE fault_threshold (id INTEGER PRIMARY KEY AUTOINCREMENT, threshold REAL NOT NULL) STRICT;
CREATE TABLE strata_order (id INTEGER PRIMARY KEY AUTOINCREMENT, stratum TEXT NOT NULL UNIQUE, rank INTEGER NOT NULL,
  intrusion INTEGER NOT NULL) STRICT;
CREATE TABLE property_grids (id INTEGER PRIMARY KEY AUTOINCREMENT, property TEXT NOT NULL UNIQUE, nodes BLOB NOT NULL)
  STRICT;
CREATE TABLE group_members (id INTEGER PRIMARY KEY AUTOINCREMENT, group_name TEXT NOT NULL, label TEXT NOT NULL,
  UNIQUE (group_name, label)) STRICT;
CREATE TABLE legend (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, name TEXT NOT NULL, colour TEXT,
  pattern TEXT, UNIQUE (kind, name)) STRICT;
CREATE TABLE sections (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, line TEXT NOT NULL, buffer
  REAL NOT NULL) STRICT;
CREATE TABLE view_state (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, value TEXT NOT NULL) STRICT;
CREATE TABLE undo_site AS SELECT 0 AS edit_id, * FROM site;
CREATE TABLE undo_collars AS SELECT 0 AS edit_id, * FROM collars;
CREATE TABLE undo_intervals AS SELECT 0 AS edit_id, * FROM intervals;
CREATE TABLE undo_samples AS SELECT 0 AS edit_id, * FROM samples;
CREATE TABLE undo_surveys AS SELECT 0 AS edit_id, * FROM surveys;
CREATE TABLE undo_picks AS SELECT 0 AS edit_id, * FROM picks;
CREATE TABLE undo_water_strikes AS SELECT 0 AS edit_id, * FROM water_strikes;
CREATE TABLE undo_renames AS SELECT 0 AS edit_id, * FROM renames;
CREATE TABLE undo_legend_codes AS SELECT 0 AS edit_id, * FROM legend_codes;
CREATE TABLE undo_map_layers AS SELECT 0 AS edit_id, * FROM map_layers;
CREATE TABLE undo_terrain AS SELECT 0 AS edit_id, * FROM terrain;
CREATE TABLE undo_boundary AS SELECT 0 AS edit_id, * FROM boundary;
CREATE TABLE undo_faults AS SELECT 0 AS edit_id, * FROM faults;
CREATE TABLE undo_fault_throws AS SELECT 0 AS edit_id, * FROM fault_throws;
CREATE TABLE undo_fault_horizons AS SELECT 0 AS edit_id, * FROM fault_horizons;
CREATE TABLE undo_rejected_traces AS SELECT 0 AS edit_id, * FROM rejected_traces;
CREATE TABLE undo_excluded_picks AS SELECT 0 AS edit_id, * FROM excluded_picks;
CREATE TABLE undo_erosional_contacts AS SELECT 0 AS edit_id, * FROM erosional_contacts;
CREATE TABLE undo_fault_threshold AS SELECT 0 AS edit_id, * FROM fault_threshold;
CREATE TABLE undo_strata_order AS SELECT 0 AS edit_id, * FROM strata_order;
CREATE TABLE undo_property_grids AS SELECT 0 AS edit_id, * FROM property_grids;
CREATE TABLE undo_group_members AS SELECT 0 AS edit_id, * FROM group_members;
CREATE TABLE undo_legend AS SELECT 0 AS edit_id, * FROM legend;
CREATE TABLE undo_sections AS SELECT 0 AS edit_id, * FROM sections;
INSERT INTO site (synthetic) VALUES (0);
`
