export const MODEL: string = `
ALTER TABLE strata_order ADD COLUMN relation TEXT;
ALTER TABLE undo_strata_order ADD COLUMN relation TEXT;
`
