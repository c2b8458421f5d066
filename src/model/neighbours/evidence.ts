import { range, sum } from 'd3-array'
import { positionAt } from '../../boreholes/path.ts'
import { BLANK, unitCount } from '../classes.ts'
import { groundSurface } from '../ground.ts'
import type { ModelInputs } from '../inputs.ts'
import type { Segment } from '../segments.ts'
import { settingOf, type Setting } from '../setting.ts'
import { findDips, type Dip } from './dip.ts'
import { unitsForNeighbours } from './labels.ts'
import { packLogs, type Logs } from './logs.ts'
import { modelledFaults, type ModelledFault } from './restored.ts'

/** What features are made from. */
export interface Evidence {
  logs: Logs
  faults: ModelledFault[]
  /** For each unit, whether it has a place in the stratigraphic order, and its dip where the logs show one. */
  ordered: boolean[]
  dips: (Dip | null)[]
  /** Each unit's share of the logs. */
  unitShares: Float32Array
  /** The units whose votes and contacts the forests see. */
  featured: number[]
  /** Vertical and horizontal units in a metre. */
  metre: number
  metreAcross: number
}

const MOST_FEATURED_UNITS = 24

export function neighbourSetting(inputs: ModelInputs): Setting {
  const setting = settingOf({ ...inputs, picks: [] })
  return { ...setting, table: unitsForNeighbours(setting.table) }
}

export function gatherEvidence(
  inputs: ModelInputs,
  { segments, order, table, faults, ground, outliers }: Setting,
): Evidence {
  const { holes, metre, verticalScale } = inputs
  const surface = groundSurface(ground)
  const groundOver = ({ hole, x, y }: Segment): number => {
    const { path, intervals } = holes[hole]
    // A collar far from the ground, such as a drill floor, says less of the ground than where its log begins.
    const atCollar = holes[hole].ground ?? positionAt(path, outliers.has(holes[hole]) ? intervals[0].from : 0)[2]
    return path.stations.length === 0 ? atCollar : atCollar + surface(x, y) - surface(path.collar[0], path.collar[1])
  }
  const logs = packLogs(inputs, segments, table, groundOver)
  const units = range(unitCount(table))
  const lengths = new Float64Array(units.length)
  logs.label.forEach((label, bed) => {
    const { unit } = logs.labels[label]
    if (unit !== BLANK) lengths[unit] += logs.top[bed] - logs.base[bed]
  })
  const total = sum(lengths) || 1
  return {
    logs,
    faults: modelledFaults(faults, order),
    ordered: units.map((unit) => order[unit]?.intrusion === false),
    dips: findDips(logs, table, metre, metre * verticalScale),
    unitShares: Float32Array.from(lengths, (length) => length / total),
    featured: units.toSorted((a, b) => lengths[b] - lengths[a]).slice(0, MOST_FEATURED_UNITS),
    metre,
    metreAcross: metre * verticalScale,
  }
}
