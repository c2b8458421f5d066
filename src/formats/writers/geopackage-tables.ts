/** The tables that the GeoPackage standard asks for, and the one in which QGIS looks for styles. */
export const GEOPACKAGE_TABLES = `
  PRAGMA application_id = 0x47504B47;
  PRAGMA user_version = 10200;
  CREATE TABLE IF NOT EXISTS gpkg_spatial_ref_sys (
    srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
    organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
  CREATE TABLE IF NOT EXISTS gpkg_contents (
    table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE, description TEXT DEFAULT '',
    last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
    min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id));
  CREATE TABLE IF NOT EXISTS gpkg_geometry_columns (
    table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name), column_name TEXT NOT NULL,
    geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id),
    z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
  CREATE TABLE IF NOT EXISTS gpkg_extensions (
    table_name TEXT, column_name TEXT, extension_name TEXT NOT NULL, definition TEXT NOT NULL, scope TEXT NOT NULL,
    UNIQUE (table_name, column_name, extension_name));
  CREATE TABLE layer_styles (
    id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, f_table_catalog TEXT(256) DEFAULT '', f_table_schema TEXT(256) DEFAULT '',
    f_table_name TEXT(256), f_geometry_column TEXT(256), styleName TEXT(30), styleQML TEXT, styleSLD TEXT,
    useAsDefault BOOLEAN, description TEXT, owner TEXT(30), ui TEXT(30),
    update_time DATETIME DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')));
  INSERT OR IGNORE INTO gpkg_spatial_ref_sys (srs_name, srs_id, organization, organization_coordsys_id, definition) VALUES
    ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined'), ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined');
  INSERT INTO gpkg_contents (table_name, data_type, identifier) VALUES ('layer_styles', 'attributes', 'layer_styles');`

/** The triggers of the standard's R-tree extension, with which a GIS keeps the index right as it edits. */
export function indexTriggers(table: string, index: string): string {
  const present = 'NEW.geom NOT NULL AND NOT ST_IsEmpty(NEW.geom)'
  const absent = '(NEW.geom IS NULL OR ST_IsEmpty(NEW.geom))'
  const put = `INSERT OR REPLACE INTO "${index}" VALUES (NEW.fid, ST_MinX(NEW.geom), ST_MaxX(NEW.geom), ST_MinY(NEW.geom), ST_MaxY(NEW.geom));`
  const drop = `DELETE FROM "${index}" WHERE id = OLD.fid;`
  return [
    ['insert', 'INSERT', present, put],
    ['update1', 'UPDATE OF geom', `OLD.fid = NEW.fid AND ${present}`, put],
    ['update2', 'UPDATE OF geom', `OLD.fid = NEW.fid AND ${absent}`, drop],
    ['update3', 'UPDATE', `OLD.fid != NEW.fid AND ${present}`, drop + put],
    ['update4', 'UPDATE', `OLD.fid != NEW.fid AND ${absent}`, `DELETE FROM "${index}" WHERE id IN (OLD.fid, NEW.fid);`],
    ['delete', 'DELETE', 'OLD.geom NOT NULL', drop],
  ]
    .map(
      ([name, event, when, action]) =>
        `CREATE TRIGGER "${index}_${name}" AFTER ${event} ON "${table}" WHEN ${when} BEGIN ${action} END;`,
    )
    .join('\n')
}
