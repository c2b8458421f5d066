// Holes and their interpreted units as AGS 4.1. Headings are in the order of its data dictionary.
import { note } from '../../common/notes.ts'
import { metresIn } from '../../common/units.ts'
import { azimuthOf, RADIANS } from '../../geometry/points.ts'
import { crsLabel } from '../../layers/crs.ts'
import type { GroundHole, LogLayer } from '../../layers/ground.ts'
import { SYNTHETIC_NOTE, type ExportSetting, type Writers, type Written } from '../export.ts'

const TYPES = {
  '0DP': 'Value; 0 decimal places',
  '2DP': 'Value; 2 decimal places',
  DT: 'Date and time in international format',
  ID: 'Unique identifier',
  PA: 'Text listed in ABBR group',
  X: 'Text',
}
const UNITS = { m: 'metre', ft: 'foot', deg: 'degree (angle)', 'yyyy-mm-dd': 'year month day' }

type Heading = [name: string, type: keyof typeof TYPES, unit?: keyof typeof UNITS]
type Value = string | number | null | undefined

function line(cells: string[]): string {
  return `${cells.map((cell) => `"${cell.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').replaceAll('"', '""')}"`).join(',')}\r\n`
}

/** A group may not be empty, so one with no rows is left out. */
function group(name: string, headings: Heading[], rows: Value[][]): string {
  if (rows.length === 0) return ''
  const cell = (value: Value, at: number): string =>
    typeof value === 'number' ? value.toFixed(Number.parseInt(headings[at][1])) : (value ?? '')
  return [
    line(['GROUP', name]),
    line(['HEADING', ...headings.map(([heading]) => heading)]),
    line(['UNIT', ...headings.map(([, , unit = '']) => unit)]),
    line(['TYPE', ...headings.map(([, type]) => type)]),
    ...rows.map((row) => line(['DATA', ...row.map(cell)])),
    '\r\n',
  ].join('')
}

/** The bearing and the angle below the horizontal of each stretch of a hole that is not vertical. */
function orientations({ id, beds }: GroundHole, { unit, levelUnit = null }: ExportSetting): Value[][] {
  const rows = beds.map(({ from, to, ends: [top, base] }): [string, number, number, number, number] => {
    const [east, north] = [base[0] - top[0], base[1] - top[1]]
    const fall = Math.atan2((top[2] - base[2]) * metresIn(levelUnit), Math.hypot(east, north) * metresIn(unit))
    return [id, from, to, Math.round(azimuthOf(east, north)) % 360, fall / RADIANS]
  })
  return rows.some((row) => row[4] < 89.5) ? rows : []
}

function writeAgs({ job, client, holes: given, isVirtual }: LogLayer, setting: ExportSetting): Written {
  const [plan, depth] = [setting.unit, setting.levelUnit].map((unit) => (unit && unit !== 'm' ? 'ft' : 'm')) as (
    | 'm'
    | 'ft'
  )[]
  // Depths are the key of a row, and have two decimals.
  const holes = given.map((hole) => ({
    ...hole,
    beds: hole.beds.filter(({ from, to }) => from.toFixed(2) !== to.toFixed(2)),
  }))
  const beds = holes.flatMap(({ id, beds: own }) => own.map((bed) => ({ id, ...bed })))
  const codes = (['unit', 'lithology'] as const).map((key) => [...new Set(beds.flatMap((bed) => bed[key] ?? []))])
  const joiner = ['+', '&', '~', '^'].find((sign) => !codes.flat().some((code) => code.includes(sign)))
  const about = [
    setting.synthetic && SYNTHETIC_NOTE,
    isVirtual ? 'Virtual boreholes from a ground model' : 'Interpreted units',
  ]
  const place = [isVirtual && 'Virtual: never drilled', setting.crs && crsLabel(setting.crs)].filter(Boolean).join('; ')
  const texts = (...names: string[]): Heading[] => names.map((name) => [name, 'X'])
  const span = (name: string): Heading[] => [
    ['LOCA_ID', 'ID'],
    [`${name}_TOP`, '2DP', depth],
    [`${name}_BASE`, '2DP', depth],
  ]
  const file = [
    group('PROJ', [['PROJ_ID', 'ID'], ...texts('PROJ_NAME', 'PROJ_CLNT')], [[job, job, client]]),
    group(
      'TRAN',
      [
        ['TRAN_ISNO', 'X'],
        ['TRAN_DATE', 'DT', 'yyyy-mm-dd'],
        ...texts('TRAN_PROD', 'TRAN_STAT', 'TRAN_DESC', 'TRAN_AGS', 'TRAN_RECV', 'TRAN_DLIM', 'TRAN_RCON'),
      ],
      [
        [
          '1',
          new Date().toISOString().slice(0, 10),
          'Lithoscope',
          'Interpreted',
          about.filter(Boolean).join('. '),
          '4.1',
          client || 'Not stated',
          '|',
          joiner,
        ],
      ],
    ),
    group(
      'ABBR',
      texts('ABBR_HDNG', 'ABBR_CODE', 'ABBR_DESC'),
      ['GEOL_GEOL', 'GEOL_GEO2'].flatMap((heading, at) => codes[at].map((code) => [heading, code, code])),
    ),
    group('TYPE', texts('TYPE_TYPE', 'TYPE_DESC'), Object.entries(TYPES)),
    group('UNIT', texts('UNIT_UNIT', 'UNIT_DESC'), Object.entries(UNITS)),
    group(
      'LOCA',
      [
        ['LOCA_ID', 'ID'],
        ['LOCA_NATE', '2DP', plan],
        ['LOCA_NATN', '2DP', plan],
        ['LOCA_GL', '2DP', depth],
        ['LOCA_REM', 'X'],
        ['LOCA_FDEP', '2DP', depth],
      ],
      holes.map(({ id, collar, beds: own }) => [id, ...collar, place, own.at(-1)?.to]),
    ),
    group(
      'GEOL',
      [...span('GEOL'), ['GEOL_DESC', 'X'], ['GEOL_GEOL', 'PA'], ['GEOL_GEO2', 'PA']],
      beds.map(({ id, from, to, description, unit, lithology }) => [id, from, to, description, unit, lithology]),
    ),
    group(
      'HORN',
      [...span('HORN'), ['HORN_ORNT', '0DP', 'deg'], ['HORN_INCL', '0DP', 'deg']],
      holes.flatMap((hole) => orientations(hole, setting)),
    ),
  ].join('')
  const warning = note(
    'not-ascii',
    'AGS asks for plain ASCII. Other letters were kept, as UTF-8, and a checker will list them.',
  )
  return { files: { ags: [file] }, notes: /\P{ASCII}/u.test(file) ? [warning] : [] }
}

export const writers: Writers = { logs: writeAgs }
