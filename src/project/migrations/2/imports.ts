export const IMPORTS: string = `
-- Whether the unit of elevations was stated, and does not merely follow that of x and y.
ALTER TABLE site ADD COLUMN vertical_stated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE undo_site ADD COLUMN vertical_stated INTEGER NOT NULL DEFAULT 0;
UPDATE site SET vertical_stated = vertical_unit NOT NULL AND vertical_unit IS NOT horizontal_unit;
UPDATE undo_site SET vertical_stated = vertical_unit NOT NULL AND vertical_unit IS NOT horizontal_unit;
-- The layers that the boundary was taken from, so that a revised file can move it.
ALTER TABLE boundary ADD COLUMN origin TEXT;
ALTER TABLE undo_boundary ADD COLUMN origin TEXT;
`
