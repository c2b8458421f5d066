// Cone tests and geophysical logs, and the logs that cone tests give.
import { classifyCone, CONE_CURVES } from '../boreholes/cone-tests.ts'
import { joinCurves } from '../boreholes/curves.ts'
import type { Curve, LoggedInterval } from '../boreholes/records.ts'
import { remembered } from '../common/remembered.ts'
import { formatNumber } from '../common/text.ts'
import { metresIn } from '../common/units.ts'
import { plainKey } from '../common/words.ts'
import type { Lined } from '../formats/tables/reading.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { packCurve, readCurveUnits, unpackCurve } from '../project/curves.ts'
import { selectRows } from '../project/data-tables.ts'
import { Project } from '../project/project.ts'
import type { Site } from '../project/site.ts'
import { compare, type Batch, type Changes } from './changes.ts'
import type { ImportInput } from './options.ts'

const USUAL_AREA_RATIO = 0.8
const USUAL_WATER_METRES = 1

const identity = ({ property, holeId }: Pick<Curve, 'property' | 'holeId'>): string => `${property}\n${holeId}`

/** A curve in another unit than its namesakes takes the unit into its name, so that the two are never mixed. */
function keepUnitsApart(project: Project, batches: Batch<Curve>[]): void {
  const units = readCurveUnits(project)
  for (const { reading, rows } of batches) {
    for (const curve of rows) {
      const usual = remembered(units, curve.property, () => curve.unit)
      if (!usual || !curve.unit || plainKey(usual) === plainKey(curve.unit)) continue
      reading.remark(
        'other-unit',
        `${curve.property} is in ${curve.unit} here and in ${usual} elsewhere, so it is kept apart.`,
      )
      Object.assign(curve, { property: `${curve.property} (${curve.unit})`, unit: null })
    }
  }
}

/** A run of readings replaces those at its depths. */
export function reviseCurves(project: Project, batches: Batch<Curve>[], { removeMissing }: ImportInput): Changes {
  keepUnitsApart(project, batches)
  const incoming = batches.flatMap(({ rows }) => rows)
  const wanted = new Set(incoming.map(identity))
  const stored = selectRows(project, 'curves', ['holeId', new Set(incoming.map(({ holeId }) => holeId))]).filter(
    (row) => wanted.has(identity(row)),
  )
  const curves = new Map<string, Curve>()
  for (const curve of [...(removeMissing ? [] : stored.map(unpackCurve)), ...incoming]) {
    const older = curves.get(identity(curve))
    curves.set(identity(curve), older ? joinCurves(older, curve) : curve)
  }
  return compare('curves', stored, [...curves.values()].map(packCurve), identity)
}

/** The same readings, where an earlier import took them one by one. */
export function supersededSamples(project: Project, batches: Batch<Curve>[]): Changes {
  const curves = new Map(batches.flatMap(({ rows }) => rows.map((curve) => [identity(curve), curve])))
  const stored = selectRows(project, 'samples', ['holeId', new Set(curves.values().map(({ holeId }) => holeId))])
  return compare(
    'samples',
    stored.filter((sample) => curves.get(identity(sample))?.depths.includes(sample.depth)),
    [],
    identity,
  )
}

/** A log for each cone test whose hole has no lithologies of its own. */
export function coneLogs(
  project: Project,
  batches: Batch<Curve>[],
  logs: Batch<LoggedInterval>[],
  site: Site,
  input: ImportInput,
): Batch<Lined<LoggedInterval>>[] {
  const holes = new Set(batches.flatMap(({ rows }) => rows.map(({ holeId }) => holeId)))
  if (holes.size === 0) return []
  const known = [...selectRows(project, 'intervals', ['holeId', holes]), ...logs.flatMap(({ rows }) => rows)]
  const logged = new Set(
    known.filter(({ lithology, derived }) => lithology && derived !== 'cone test').map(({ holeId }) => holeId),
  )
  const metres = metresIn(site.verticalUnit)
  return batches.flatMap(({ reading, rows: curves }) => {
    const { areaRatio = USUAL_AREA_RATIO, waterDepth: stated } = reading.table.cone ?? {}
    const waterDepth = input.waterDepth ?? (stated ?? USUAL_WATER_METRES) / metres
    const source = sourceOf(reading.table)
    const rows = [...Map.groupBy(curves, ({ holeId }) => holeId)].flatMap(([holeId, own]) => {
      const [resistance, friction, porePressure] = Object.values(CONE_CURVES).map((name) =>
        own.find(({ property }) => property === name),
      )
      if (!resistance || !friction || logged.has(holeId)) return []
      logged.add(holeId)
      const beds = classifyCone({ resistance, friction, porePressure, areaRatio, waterDepth }, metres)
      return beds.map((bed) => ({
        ...bed,
        line: 0,
        holeId,
        stratum: null,
        description: null,
        legend: null,
        derived: 'cone test' as const,
        source,
      }))
    })
    if (rows.length === 0) return []
    reading.remark(
      'cone-classes',
      `Lithologies were derived by Robertson’s behaviour index, with water at a depth of ${formatNumber(waterDepth)}.`,
      { when: 'For another', input: { waterDepth: null } },
    )
    return { reading, rows }
  })
}
