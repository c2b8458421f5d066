import { extent, sort } from 'd3-array'
import type { StoredPick } from '../../boreholes/records.ts'
import { UserError } from '../../common/notes.ts'
import { remembered } from '../../common/remembered.ts'
import { someOf } from '../../common/text.ts'
import type { Legend } from '../../drawing/legend/legend.ts'
import type { Log } from '../../drawing/log.ts'
import type { PrintedLog } from '../../drawing/paper/logs.ts'
import type { Track } from '../../drawing/tracks.ts'
import { selectCurves } from '../../project/curves.ts'
import { logTable, selectRows } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { readTrackNames } from '../../project/unit-rules.ts'
import { readLegend } from '../model/legend.ts'
import { readInstruments } from './groundwater.ts'

export const WATER_TRACK = 'Piezometers'

/** Those that an engineer looks at first. */
const USUAL_TRACKS = /weather|^(spt|n$|rqd|cone resistance|sleeve friction|undrained|gr$|piezometers)/i
const MOST_USUAL = 4

export interface HoleLog extends Log {
  descriptions: PrintedLog['descriptions']
  /** Formation tops, from the highest down. */
  tops: StoredPick[]
  /** The names of all the tracks that the hole has. */
  available: string[]
}

/** Every track of each of these holes. Where a log and a test share a name, the log is taken. */
export function readTracks(project: Project, holeIds: string[]): Map<string, Track[]> {
  const among: ['holeId', string[]] = ['holeId', holeIds]
  const tracks = new Map<string, Map<string, Track>>()
  const trackOf = (holeId: string, name: string): Track =>
    remembered(
      remembered(tracks, holeId, () => new Map<string, Track>()),
      name,
      () => ({ name }),
    )
  for (const { holeId, log, from, to, value } of selectRows(project, 'other_logs', among))
    (trackOf(holeId, log).stretches ??= []).push({ from, to, value })
  for (const { holeId, property, depths, values } of selectCurves(project, among))
    trackOf(holeId, property).curve = { depths, values }
  for (const { holeId, property, depth, value, bound, excluded } of selectRows(project, 'samples', among)) {
    const track = trackOf(holeId, property)
    if (!track.stretches) (track.results ??= []).push({ depth, value, bound, excluded })
  }
  for (const { holeId, name, zone, readings } of readInstruments(project, holeIds)) {
    const [least, most] = extent(readings, ({ depth }) => depth)
    ;(trackOf(holeId, WATER_TRACK).water ??= []).push({
      name,
      zone,
      depths: least === undefined ? undefined : [least, most],
    })
  }
  return new Map([...tracks].map(([holeId, own]) => [holeId, [...own.values()]]))
}

export function assertTracks(project: Project, names: string[]): void {
  const { logs, tests } = readTrackNames(project)
  const known = [...new Set([...logs, ...tests, WATER_TRACK])]
  const unknown = names.find((name) => !known.includes(name))
  if (unknown !== undefined)
    throw new UserError('no-such-property', `There is no test or log "${unknown}". There are: ${someOf(known, 40)}.`)
}

/** The log as the rules leave it, and the words that were logged. */
export function readBeds(project: Project, holeId: string): Pick<HoleLog, 'intervals' | 'descriptions'> {
  const among: ['holeId', string[]] = ['holeId', [holeId]]
  return {
    intervals: sort(selectRows(project, logTable(project), among), ({ from }) => from),
    descriptions: sort(selectRows(project, 'intervals', among), ({ from }) => from).flatMap(
      ({ from, to, description }) => (description ? { from, to, description } : []),
    ),
  }
}

/** With the `wanted` tracks or, by default, the usual ones. */
export function readLog(project: Project, holeId: string, wanted?: string[]): HoleLog {
  const among: ['holeId', string[]] = ['holeId', [holeId]]
  const all = readTracks(project, [holeId]).get(holeId) ?? []
  const usual = all.filter(({ name }) => USUAL_TRACKS.test(name))
  return {
    ...readBeds(project, holeId),
    strikes: selectRows(project, 'water_strikes', among).map(({ depth }) => depth),
    tops: selectRows(project, 'picks', among).sort((a, b) => b.z - a.z),
    unit: readSite(project).verticalUnit,
    tracks:
      wanted?.flatMap((name) => all.filter((track) => track.name === name)) ??
      (usual.length > 0 ? usual : all).slice(0, MOST_USUAL),
    available: all.map(({ name }) => name),
  }
}

export function readHoleLog(
  project: Project,
  { holeId, tracks }: { holeId: string; tracks?: string[] },
): { log: HoleLog; legend: Legend } {
  return project.read(() => ({ log: readLog(project, holeId, tracks), legend: readLegend(project) }))
}
