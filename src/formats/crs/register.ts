// The EPSG register, from PROJ's database inside gdal3.js.
import Sqlite, { type Database } from 'better-sqlite3'
import type { Area } from '../../layers/crs.ts'
import { withGdal, type Gdal } from '../gdal.ts'

const MOST_MATCHES = 50

export function openRegister(gdal: Gdal): Database {
  return new Sqlite(Buffer.from(gdal.readShipped('proj/proj.db').buffer), { readonly: true })
}

/** Joins the areas in which the rows of `table`, known in the query as `item`, apply. */
export function joinExtents(table: string): string {
  return `JOIN usage ON object_table_name = '${table}' AND object_auth_name = item.auth_name AND object_code = item.code
    JOIN extent ON extent.auth_name = extent_auth_name AND extent.code = extent_code`
}

export const AREA_COLUMN = 'json_array(west_lon, south_lat, east_lon, north_lat) AS area'

export interface CrsMatch {
  code: string
  name: string
  /** Where it is used, in words. */
  region: string
  geographic: boolean
}

/** The systems whose code, name or region holds every word, best first. */
export async function searchCrs(query: string): Promise<CrsMatch[]> {
  const register = await withGdal(openRegister)
  const words =
    query
      .toLowerCase()
      .replace(/\bepsg\b/, '')
      .match(/[\p{L}\d]+/gu) ?? []
  const select = (table: string, geographic: number, condition: string): string =>
    `SELECT item.code, item.name, min(extent.description) AS region, ${geographic} AS geographic, item.deprecated
     FROM ${table} AS item ${joinExtents(table)} WHERE item.auth_name = 'EPSG' AND ${condition} GROUP BY item.code`
  const missing = (text: string): string => `(SELECT count(*) FROM json_each(:words) WHERE NOT instr(${text}, value))`
  const rows = register.prepare<object, { code: number; name: string; region: string; geographic: number }>(
    `SELECT * FROM (${select('projected_crs', 0, 'true')} UNION ALL ${select('geodetic_crs', 1, "type = 'geographic 2D'")})
     WHERE code = :code OR NOT deprecated AND ${missing("lower(replace(name, ' ', '') || ' ' || region) || ' ' || code")} = 0
     ORDER BY code IS NOT :code, ${missing("lower(replace(name, ' ', ''))")}, geographic,
       instr(lower(region), :words ->> 0) <> 1, length(name), code
     LIMIT ${MOST_MATCHES}`,
  )
  return rows
    .all({ words: JSON.stringify(words), code: Number(words.join('')) || null })
    .map(({ code, name, region, geographic }) => ({ code: `EPSG:${code}`, name, region, geographic: geographic === 1 }))
}

/** The registered systems with this code or, without one, this name. */
export function registered(register: Database, code: string | null, name: string): { code: string; area: Area }[] {
  const select = (table: string): string =>
    `SELECT item.auth_name || ':' || item.code AS code, ${AREA_COLUMN} FROM ${table} AS item ${joinExtents(table)}
     WHERE ${code ? 'item.auth_name = :authority AND item.code = :number' : "item.auth_name = 'EPSG' AND item.name = :name AND NOT item.deprecated"}`
  const [authority, number] = code?.split(':') ?? []
  return register
    .prepare<object, { code: string; area: string }>(
      `${select('projected_crs')} UNION ALL ${select('geodetic_crs')} AND type = 'geographic 2D'`,
    )
    .all({ authority, number, name })
    .map((row) => ({ code: row.code, area: JSON.parse(row.area) as Area }))
}
