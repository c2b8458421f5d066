export const LOOKS: string = `
-- The first look of each label, as JSON. Undo passes over it, so a label that comes back looks as it did.
CREATE TABLE assigned_looks (kind TEXT NOT NULL, name TEXT NOT NULL, look TEXT NOT NULL, PRIMARY KEY (kind, name)) STRICT;
`
