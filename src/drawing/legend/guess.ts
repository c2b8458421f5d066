// What a label suggests. A guess only sets how a class looks at first; no result depends on it.
import type { Colour } from '../../layers/style.ts'
import type { PatternName } from '../patterns.ts'

interface Guess {
  pattern: PatternName
  colour: Colour
}

/** Words in English, then in Dutch, German, Spanish, French and Polish. */
const ROCKS: [words: RegExp, pattern: PatternName, colour: Colour][] = [
  [/made ?ground|\bfill\b|concrete|tarmac|asphalt|relleno|remblai|nasyp/, 'made ground', '#a3a3a3'],
  [/top ?soil|^soil$|mutterboden|gleba/, 'topsoil', '#8a6a48'],
  [/peat|organic|\bveen|\btorf|turba|tourbe/, 'peat', '#6f4e37'],
  [/mudstone|claystone|shale|\bmarl|tonstein|lutita|marga/, 'mudstone', '#8493a3'],
  [/siltstone|limolita/, 'siltstone', '#8fb58a'],
  [/sandstone|arenite|wacke|\bgrit|sandstein|zandsteen|arenisca|\bgrès|piaskow/, 'sandstone', '#e0a85e'],
  [/conglomer|breccia/, 'conglomerate', '#c9805a'],
  [/dolomit|dolostone/, 'dolomite', '#8fa8dc'],
  [/limestone|\bkalk|caliza|calcaire|wapie/, 'limestone', '#7cc0dd'],
  [/chalk|krijt|kreide|craie/, 'chalk', '#d5e8c4'],
  [/\bcoal|lignit|kohle|węgiel/, 'coal', '#33343a'],
  [/gypsum|anhydrit|halite|\bsalt\b|evaporit/, 'evaporite', '#e3b9d8'],
  [/basalt|\btuff|\blava|volcan|andesit|rhyolit/, 'volcanic', '#9a6fb0'],
  [/igneous|granit|dolerit|gabbro|diorit|porphyr|basement/, 'igneous', '#d1656f'],
  [/metamorph|schist|gneis|slate|phyllit|quartzit|marble/, 'metamorphic', '#5fa08f'],
  [/sand (and|&) gravel|gravelly sand\b|sandy gravel\b/, 'sand and gravel', '#edb95e'],
  [/boulder clay|gravelly.* clay|\btill\b|diamict/, 'gravelly clay', '#86a9b8'],
  [/sandy.* clay|clayey.* sand\b/, 'sandy clay', '#b9bd83'],
  [/silty.* clay|clayey.* silt\b|arcillas? y limos?/, 'silty clay', '#9dbb9f'],
  [/silty.* sand\b|sandy.* silt\b/, 'silty sand', '#dcd391'],
  [/boulders?\b|cobbles?\b/, 'boulders', '#b9784f'],
  [/gravels?\b|pebble|\bgrind|\bkies|\bgrav(a|illa|ier)|żwir/, 'gravel', '#e8964f'],
  [/\bsands?\b|\bzand|\barenas?\b|\bsables?\b|\bpias[ek]/, 'sand', '#f2db7c'],
  [/\bsilts?\b|loess|\bloam|\bleem|schluff|\blimo/, 'silt', '#c3cf9a'],
  [/\bclays?\b|\bmud\b|\bklei|\bton\b|arcilla|argile|glina/, 'clay', '#7fae94'],
  [/shells?\b|schelp/, 'shells', '#bfe0e0'],
]

export function guessLithology(name: string): Guess | undefined {
  const rock = ROCKS.find(([words]) => words.test(name.toLowerCase()))
  return rock && { pattern: rock[1], colour: rock[2] }
}

/** The deposits that geological maps colour alike, then colours that a name spells out. */
const DEPOSITS: [words: RegExp, colour: Colour][] = [
  [/made ?ground|\bfill\b|^mgr?$/, '#a3a3a3'],
  [/top ?soil|^tps$/, '#8a6a48'],
  [/alluvi/, '#ecd06f'],
  [/\btill\b|boulder clay/, '#7db0d9'],
  [/peat/, '#7d5a5a'],
  [/chalk/, '#b5d98a'],
  [/\bcoal/, '#8493a3'],
  [/\bred\b/, '#c9705f'],
  [/\bgreen/, '#7fb685'],
  [/\bblue\b/, '#6c7fc4'],
  [/\bbrown\b/, '#b08d57'],
  [/\bgr[ae]y\b/, '#9db1c7'],
]

export function guessStratumColour(name: string): Colour | undefined {
  return DEPOSITS.find(([words]) => words.test(name.toLowerCase()))?.[1] ?? guessLithology(name)?.colour
}
