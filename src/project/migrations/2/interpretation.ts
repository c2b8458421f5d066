export const INTERPRETATION: string = `
-- The shape holds the piece's points, angles or grid, as CBOR.
CREATE TABLE interpretation (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, stratum TEXT, tolerance REAL,
  note TEXT, enabled INTEGER NOT NULL, source TEXT, shape BLOB NOT NULL) STRICT;
CREATE TABLE undo_interpretation AS SELECT 0 AS edit_id, * FROM interpretation;
`
