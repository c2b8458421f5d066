// Boreholes as commands for the Commands runner of PLAXIS 3D. There every borehole has the same layers in the same
// order, and a unit that a hole lacks has no thickness in it.
import { min } from 'd3-array'
import { note, UserError } from '../../common/notes.ts'
import { unitLabel } from '../../common/units.ts'
import { channelsOf } from '../../drawing/legend/palette.ts'
import type { GroundHole, LogLayer } from '../../layers/ground.ts'
import { captionOf, type ExportSetting, type Writers, type Written } from '../export.ts'
import { uniqueNamer } from './names.ts'

const MOST_HOLES = 2000

type Stack = GroundHole['beneath']

/** PLAXIS has no escapes: a string ends at its quote, and a command at its line. */
function quoted(text: string): string {
  return `"${text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ').replaceAll('"', "'")}"`
}

/** A stretch with no unit goes to the one below it. */
function stackOf({ beds, beneath }: GroundHole): Stack {
  const logged = beds.flatMap(({ unit, ends }) => (unit === null ? [] : [{ unit, base: ends[1][2] }]))
  return [...logged, ...beneath].filter(({ unit }, at, all) => unit !== all[at + 1]?.unit)
}

/** Pairs of places in the two lists that hold the same unit: the longest run of them in order. */
function commonOrder(layers: string[], units: string[]): [layer: number, unit: number][] {
  let row: [number, number][][] = Array.from({ length: units.length + 1 }, () => [])
  layers.forEach((layer, i) => {
    const next = [row[0]]
    units.forEach((unit, j) => {
      const joined: [number, number][] = unit === layer ? [...row[j], [i, j]] : []
      next.push([row[j + 1], next[j], joined].reduce((best, each) => (each.length > best.length ? each : best)))
    })
    row = next
  })
  return row[units.length]
}

/** The order of the units, with more layers put in wherever a hole repeats one or has them in another order. */
function sharedLayers(order: string[], stacks: Stack[]): string[] {
  let layers = order.filter((name) => stacks.some((stack) => stack.some(({ unit }) => unit === name)))
  for (const units of stacks.map((stack) => stack.map(({ unit }) => unit))) {
    let [layer, unit] = [0, 0]
    const merged: string[] = []
    for (const [i, j] of [...commonOrder(layers, units), [layers.length, units.length]]) {
      merged.push(...units.slice(unit, j), ...layers.slice(layer, i + 1))
      ;[layer, unit] = [i + 1, j + 1]
    }
    layers = merged
  }
  return layers
}

function writePlaxis({ holes: all, units, isVirtual }: LogLayer, setting: ExportSetting): Written {
  const holes = all.filter((hole) => stackOf(hole).length > 0)
  if (holes.length === 0) throw new UserError('no-logs', 'No hole has a log of units.')
  if (holes.length > MOST_HOLES)
    throw new UserError('too-large', `PLAXIS commands are written for at most ${MOST_HOLES} boreholes.`, {
      fixes: [{ when: 'To take those in one area', input: { polygon: null } }],
    })
  const stacks = holes.map(stackOf)
  const layers = sharedLayers(
    units.map(({ name }) => name),
    stacks,
  )
  const floor = min(stacks.flat(), ({ base }) => base) as number
  // PLAXIS works best near its origin.
  const origin = [0, 1].map((axis) => 100 * Math.floor((min(holes, ({ collar }) => collar[axis]) as number) / 100))
  const placing = `x and y are from ${origin[0]} E, ${origin[1]} N, in ${unitLabel(setting.unit) || 'the units of the project'}.`
  const lines = [`# ${captionOf(setting)}${isVirtual ? '; virtual boreholes' : ''}`, `# ${placing}`, 'gotosoil']
  const used = units.filter(({ name }) => layers.includes(name))
  for (const { name, colour } of used) {
    const [red, green, blue] = channelsOf(colour)
    lines.push(`soilmat "Identification" ${quoted(name)} "Colour" ${red + 256 * green + 65_536 * blue}`)
  }
  const freeName = uniqueNamer()
  holes.forEach(({ id, collar: [x, y, z] }, at) => {
    const hole = `Boreholes[${at}]`
    lines.push(`borehole ${(x - origin[0]).toFixed(2)} ${(y - origin[1]).toFixed(2)}`)
    lines.push(`rename ${hole} "${freeName(`BH_${id.replace(/\W/g, '_')}`)}"`)
    if (at === 0) lines.push(...layers.map(() => 'soillayer 0'))
    const stack = stacks[at]
    const matched = new Map(
      commonOrder(
        layers,
        stack.map(({ unit }) => unit),
      ),
    )
    const levels = [z]
    for (let layer = 0; layer < layers.length; layer++) {
      const bed = matched.get(layer)
      levels.push(
        Math.min(levels[layer], bed === undefined ? Infinity : bed === stack.length - 1 ? floor : stack[bed].base),
      )
    }
    lines.push(...levels.map((level, index) => `setsoillayerlevel ${hole} ${index} ${level.toFixed(2)}`))
  })
  lines.push(
    ...layers.map(
      (unit, at) => `setmaterial Soillayers[${at}].Soil Materials[${used.findIndex(({ name }) => name === unit)}]`,
    ),
  )
  return {
    files: { log: [`${lines.join('\r\n')}\r\n`] },
    notes: [note('local-origin', `In the file, ${placing}`, { values: { origin } })],
  }
}

export const writers: Writers = { logs: writePlaxis }
