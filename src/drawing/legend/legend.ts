import { least } from 'd3-array'
import { lab } from 'd3-color'
import type { Colour } from '../../layers/style.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { guessLithology, guessStratumColour } from './guess.ts'
import { colourAllocator } from './palette.ts'
import { PATTERN_NAMES, type PatternName } from '../patterns.ts'

export interface StratumKey {
  name: string
  colour: Colour
  /** Those logged in it, which take the shades of its colour in turn. */
  lithologies: string[]
}

export interface LithologyKey {
  name: string
  /** Its own colour, for where strata are not shown. */
  colour: Colour
  pattern: PatternName
}

export interface Legend {
  strata: StratumKey[]
  lithologies: LithologyKey[]
}

export interface LegendEdit {
  kind: 'stratum' | 'lithology'
  name: string
  colour: Colour | null
  pattern: PatternName | null
}

/** `rock` is the stratum's colour, shaded by lithology. */
export type RockColouring = 'rock' | 'stratum' | 'lithology'

export const UNLABELLED_COLOUR: Colour = '#d4d4d0'

/** Steps in CIELAB: lighter and darker first, then a little warmer, cooler, redder and greener. */
const SHADES: [l: number, a: number, b: number][] = [
  [0, 0, 0],
  [-10, 0, 0],
  [9, 0, -3],
  [-5, 8, 4],
  [4, -8, -2],
  [-18, 0, -3],
  [-6, -3, -10],
  [5, 5, 9],
  [15, 0, -8],
  [-13, -8, 5],
]

/** The patterns that mean no particular rock, for names that suggest none. */
const PLAIN_PATTERNS: PatternName[] = PATTERN_NAMES.slice(PATTERN_NAMES.indexOf('rising'))

function shaded(colour: Colour, [lighter, redder, yellower]: (typeof SHADES)[number]): Colour {
  const { l, a, b } = lab(colour)
  return lab(l + lighter, a + redder, b + yellower).formatHex()
}

const NO_LEGEND: Legend = { strata: [], lithologies: [] }

/** A label keeps the look that it was `assigned` before. Any other gets one unlike the rest, and `edits` go on top. */
export function makeLegend(classes: RockClass[], edits: LegendEdit[], assigned = NO_LEGEND): Legend {
  const namesOf = (kind: LegendEdit['kind']): string[] => [...new Set(classes.flatMap((rock) => rock[kind] ?? []))]
  const editOf = (kind: LegendEdit['kind'], name: string): LegendEdit | undefined =>
    edits.find((edit) => edit.kind === kind && edit.name === name)
  const [strata, lithologies] = [namesOf('stratum'), namesOf('lithology')]
  const oldStrata = strata.map((label) => assigned.strata.find(({ name }) => name === label))
  const oldLithologies = lithologies.map((label) => assigned.lithologies.find(({ name }) => name === label))
  const [colourStratum, colourLithology] = [oldStrata, oldLithologies].map((keys) =>
    colourAllocator(keys.flatMap((key) => key?.colour ?? [])),
  )
  const patterns = oldLithologies.map((key) => key?.pattern)
  function plainPattern(): PatternName {
    const pattern = least(PLAIN_PATTERNS, (plain) => patterns.filter((used) => used === plain).length) as PatternName
    patterns.push(pattern)
    return pattern
  }
  return {
    strata: strata.map((name, at) => {
      const colour = oldStrata[at]?.colour ?? colourStratum(...[guessStratumColour(name) ?? []].flat())
      const logged = classes.flatMap((rock) => (rock.stratum === name ? (rock.lithology ?? []) : []))
      const within = [...new Set([...(oldStrata[at]?.lithologies ?? []), ...logged])]
      return { name, colour: editOf('stratum', name)?.colour ?? colour, lithologies: within }
    }),
    lithologies: lithologies.map((name, at) => {
      const guess = guessLithology(name)
      const { colour, pattern } = oldLithologies[at] ?? {
        colour: colourLithology(...(guess ? [0, 12, -12].map((lighter) => shaded(guess.colour, [lighter, 0, 0])) : [])),
        pattern: guess?.pattern ?? plainPattern(),
      }
      const edit = editOf('lithology', name)
      return { name, colour: edit?.colour ?? colour, pattern: edit?.pattern ?? pattern }
    }),
  }
}

/** Where the logs have no labels of the sort asked for, the other sort gives the colour. */
export function rockColour(legend: Legend, rock: Partial<RockClass>, by: RockColouring = 'rock'): Colour {
  const stratum = legend.strata.find(({ name }) => name === rock.stratum)
  const lithology = legend.lithologies.find(({ name }) => name === rock.lithology)
  if (legend.strata.length === 0 || (by === 'lithology' && legend.lithologies.length > 0)) {
    return lithology?.colour ?? UNLABELLED_COLOUR
  }
  const colour = stratum?.colour ?? UNLABELLED_COLOUR
  if (by !== 'rock' || !lithology) return colour
  const turn = stratum ? stratum.lithologies.indexOf(lithology.name) : legend.lithologies.indexOf(lithology)
  return shaded(colour, SHADES[Math.max(0, turn) % SHADES.length])
}

export function rockPattern(legend: Legend, rock: Partial<RockClass>): PatternName {
  return legend.lithologies.find(({ name }) => name === rock.lithology)?.pattern ?? 'none'
}

export function rockName({ stratum, lithology }: RockClass): string {
  return [stratum, lithology].filter((name) => name !== null).join(' · ') || 'Unlabelled'
}
