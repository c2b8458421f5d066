// What a description says: its principal material, and the unit that its tag names.
import { remembered } from '../common/remembered.ts'
import { capitalised } from '../common/text.ts'

/** Each lithology, with the other words and drillers' abbreviations for it. */
const MATERIALS: Record<string, string> = {
  Topsoil: 'topsoil turf',
  'Made ground':
    'madeground fill backfill concrete conc tarmac tarmacadam asphalt bituminous bitmac macadam hardcore paving subbase',
  Clay: 'clay clays cly gumbo',
  Silt: 'silt silts slt',
  Sand: 'sand sands snd sd quicksand',
  Gravel: 'gravel gravels grvl grav gvl grv',
  Peat: 'peat muck',
  Cobbles: 'cobbles cobble cobbls',
  Boulders: 'boulders boulder bldr bldrs',
  Mudstone: 'mudstone mudstones mdst mst mudst',
  Claystone: 'claystone clst',
  Siltstone: 'siltstone siltstones sltst slst zst',
  Sandstone: 'sandstone sandstones sst ss sdst sandst sandrock',
  Limestone: 'limestone limestones lst ls lmst limest limerock lime',
  Shale: 'shale shales sh',
  Dolomite: 'dolomite dolostone dol',
  Conglomerate: 'conglomerate cgl congl',
  'Igneous rock': 'igneous',
  'Metamorphic rock': 'metamorphic',
  'Pyroclastic rock': 'pyroclastic',
}

const PLAIN_MATERIALS = `chalk coal breccia slate marl ironstone seatearth gypsum basalt dolerite granite granodiorite diorite
  gabbro andesite rhyolite tuff schist phyllite gneiss quartzite marble greywacke flint chert loam void`

const LITHOLOGY_OF = new Map([
  ...Object.entries(MATERIALS).flatMap(([name, words]) => words.split(' ').map((word) => [word, name] as const)),
  ...PLAIN_MATERIALS.split(/\s+/).map((word) => [word, capitalised(word)] as const),
])

/** What follows these is a lesser part of the interval. */
const LESSER = /\b(?:with|and|some|occ|occasional|traces?|tr|containing|over|of|recovered)\b|\bw\/|[&+/;,]|\.\s/i
/** These make the material before them a lesser part: "clay bands". */
const OF_A_PART =
  /^(bands?|layers?|lens(es)?|streaks?|seams?|partings?|pockets?|fragments?|traces?|sized?|content|matrix|bound)$/i
const PLACED_BY_PEOPLE = /^(Made ground|Topsoil)$/

function wordsIn(text: string): string[] {
  return (
    text
      .replace(/\b(made|top|sub|sand|mud|silt|lime)[ -](ground|soil|base|stone|rock)\b/gi, '$1$2')
      .match(/\p{L}+/gu) ?? []
  )
}

function materialsIn(text: string): { word: string; lithology: string }[] {
  return wordsIn(text).flatMap((word, at, words) => {
    const lithology = LITHOLOGY_OF.get(word.toLowerCase())
    return lithology && !OF_A_PART.test(words[at + 1] ?? '') ? [{ word, lithology }] : []
  })
}

const BRACKETS = /[([]([^()[\]]*)[)\]]/g

const SOILS = /^(Clay|Silt|Sand|Gravel|Cobbles|Boulders|Loam)$/
const MAN_MADE =
  /\b(bricks?|concrete|ashy?|blaes|clinker|cinders|slag|tarmac|ceramics?|pottery|tiles?|rubble|refuse|waste|fill)\b/i

/** The materials that mixed-case prose has in capitals. */
function stressedIn(text: string, description = text): string[] {
  const materials = /\p{Ll}/u.test(description) ? materialsIn(text) : []
  return materials.flatMap(({ word, lithology }) => (word === word.toUpperCase() ? lithology : []))
}

/** In prose to BS 5930 it is in capitals: "Stiff sandy CLAY with gravel". In shorthand it ends the first phrase. */
export function principalMaterial(description: string): string | null {
  const prose = description.replace(BRACKETS, ' ')
  const stressed = stressedIn(prose, description)
  const phrases = [...prose.split(LESSER), description].map((phrase) =>
    materialsIn(phrase).map(({ lithology }) => lithology),
  )
  const first = phrases.find(({ length }) => length > 0) ?? []
  const placed = (stressed.length > 0 ? stressed : first).find((lithology) => PLACED_BY_PEOPLE.test(lithology))
  if (placed) return placed
  if (tagsOf(description).some((tag) => /\b(made ground|fill)$/i.test(tag))) return 'Made ground'
  if (stressed.length === 0) {
    const principal = first.at(-1) ?? null
    return SOILS.test(principal ?? 'Clay') && MAN_MADE.test(description) && !/volcan/i.test(description)
      ? 'Made ground'
      : principal
  }
  // Rock that has weathered to a soil is described again, in brackets, as that soil.
  const asSoil =
    /(completely|highly) (decomposed|weathered)[^(]*\((?![^)]*recover)([^)]*)\)/i.exec(description)?.[3] ?? ''
  const soil = tagsOf(`(${asSoil})`).length === 0 && stressedIn(asSoil, description).find((one) => SOILS.test(one))
  return soil || (/BOULDER CLAY/.test(prose) && stressed[0] === 'Boulders' ? 'Clay' : stressed[0])
}

/** From the top down. What lies on made ground at the head of a log was placed too, unless the logger says otherwise. */
export function materialsOfLog(descriptions: string[], materialOf = principalMaterial): (string | null)[] {
  const materials = descriptions.map((description) => materialOf(description))
  const firstNatural = descriptions.findIndex(
    (text, at) =>
      !PLACED_BY_PEOPLE.test(materials[at] ?? '') && (!SOILS.test(materials[at] ?? '') || stressedIn(text).length > 0),
  )
  const lastMade = materials.slice(0, firstNatural < 0 ? undefined : firstNatural).lastIndexOf('Made ground')
  return materials.map((material, at) => (at < lastMade && material !== 'Topsoil' ? 'Made ground' : material))
}

const HEDGES = /\b(possibl[ey]|probabl[ey]|poss|prob|presumed|assumed|likely)\b\.?|\?/gi
const NOT_A_UNIT =
  /\b(driller|description|recover|sample|core|loss|hole|hand|dug|note|size|water|dry|wet|no|open|pit|spt)/i
const JOINING_WORD = /^(of|and|the|with)$/i

/** A unit's name is in capitals, or has them at the start of each word. */
function unitNamed(text: string): string | undefined {
  const words = text
    .replace(HEDGES, ' ')
    .split(/[;:/]| - | and (?=\p{Lu}{2})/u)[0]
    .trim()
    .split(/\s+/)
  const isStressed = (word: string): boolean => word.length > 1 && word === word.toUpperCase()
  const name = words.some(isStressed) ? words.filter(isStressed) : words
  const isName = name.every((word) => /^\p{Lu}[\p{L}'’/-]*$/u.test(word) || JOINING_WORD.test(word))
  if (!isName || words.length > 6 || name.join('').length < 4 || NOT_A_UNIT.test(text)) return undefined
  // "(Sandy GRAVEL)" describes, where "(LONDON CLAY)" names.
  const materials = materialsIn(name.join(' ')).filter(({ lithology }) => !PLACED_BY_PEOPLE.test(lithology))
  const isMaterial = materials.length === name.filter((word) => !JOINING_WORD.test(word)).length
  if (isMaterial && !(words.length === 1 && /^(chalk|peat)$/i.test(words[0]))) return undefined
  return name.map((word) => (JOINING_WORD.test(word) ? word.toLowerCase() : capitalised(word.toLowerCase()))).join(' ')
}

/** The units named in brackets, as in "(ALLUVIUM)" and "[London Clay]", or at the start, as in "MADE GROUND:". */
export function tagsOf(description: string, nameOf = unitNamed): string[] {
  if (!/[:([]/.test(description)) return []
  const opening = /^([^:.,([]{4,40}):/.exec(description)?.[1]
  const texts = [...(opening ? [opening] : []), ...Array.from(description.matchAll(BRACKETS), ([, inside]) => inside)]
  return texts.flatMap((text) => nameOf(text) ?? [])
}

/** As `tagsOf`, for many descriptions: a site has few tags, and each is worked out once. */
export function tagReader(): (description: string) => string[] {
  const names = new Map<string, string | undefined>()
  let [last, tags]: [string, string[]] = ['', []]
  return (description) => {
    if (description !== last)
      [last, tags] = [description, tagsOf(description, (text) => remembered(names, text, () => unitNamed(text)))]
    return tags
  }
}
