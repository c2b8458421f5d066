// What people call each field. Names are matched whole, in lower case, without accents, spaces or units.
import { CONE_CURVES } from '../../boreholes/cone-tests.ts'
import { FIELDS, type TableField } from '../../boreholes/table-kinds.ts'
import { wordsOf } from '../../common/words.ts'

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`

const HOLE = any(`hole borehole drillhole bore boring well wellbore wlb bh dh ddh exploratoryhole pit corehole
  sondeo sondaje sondagem sondage sondaggio pozo poco furo taladro barreno forage puits ouvrage pozzo bohrung bohrloch
  aufschluss otwor otworu odwiert vrt borehull borrhal boorgat sondaj kuyu скважина скважины скв 钻孔 鑽孔 孔 井`)
const ID = any(
  `id ident identifier name no nr num number code codigo codi cod ref label nome nom nombre naam nazwa nummer numer numero
  bezeichnung номер 编号 編號 名称 名稱 号 號`,
)
const OF = any('of de do da du del della der')
const GRID = any(`coord coords coordinate coordinates coordenada coordenadas coordonnee coordinaat koordinate koordinat
  wsp wspolrzedna utm\\d*[ns]? collar hole bh well loc location local pos position surface surf wellhead top grid map
  proj point gis gps mga\\d* gda\\d* bng os osgb\\d* rd rdnew nztm itm gk lambert\\d* l93 lv95 wgs\\d* nad\\d* etrs\\d*
  twd\\d+ sirgas\\d* ed50 sad69 83 27 zone\\d+ stateplane sp dec decimal 坐标 座標 坐標`)
const onGrid = (names: string): string => `${GRID}*${any(names)}${GRID}*`
const EAST = 'eastings? east este leste est ost oost rechtswert rechts ostwert восток 东'
const NORTH = 'northings? north norte nord noord nort hochwert hoch nordwert север 北'
const LEVEL =
  any(`elevation elev elv level lvl rl altitude alt altitud height cota elevacion elevacao cote quota hoehe hohe
  hoogte rzedna kote kota отметка 高程 标高 標高`)
const DEPTH =
  any(`depths? dep dpth md profundidad profundidade prof profondeur profondita tiefe teufe diepte glebokosc hloubka
  dybde djup derinlik глубина 深度`)
const TOP = any(
  `from top start upper begin beg desde de techo topo tetto toit debut inicial inicio da von oben od strop van boven fra
  от кровля`,
)
const BASE = any(
  `to base basis bottom bot btm end lower hasta ate a muro fim letto mur fin bis unten do spag tot onder til до подошва`,
)
const LOG = any('geol lith litho lithology strat strata stratum layer interval int unit formation sample samp log')
const LITH =
  any(`lithology lithologies lithological lithologic lith litho lito litologia litotipo lithologie litologie litologi litoloji
  литология 岩性`)
const STRAT =
  any(`stratum strata stratigraphy stratigraphic strat lithostrat lithostratigraphy formation fm formacion formacao
  formazione formatie formacja stratigraphie estratigrafia stratigrafia stratigrafie stratygrafia estrato stratigrafische stratigraphische 地层 地層`)
const LABEL = any('code name type class group unit eenheid einheit label abbr symbol id 1 01 名称 名稱')
const MAIN = any('major main primary prim principal dominant simplified simple')

/** Likeliest first. A name after `DOUBTFUL` counts only where the column's contents bear it out. */
const DOUBTFUL = '?'
const NAMES: Record<TableField, string[]> = {
  hole_id: [
    'holeid',
    `${HOLE}id|bhid|dhid|locaid`,
    `${HOLE}|${HOLE}${ID}|${ID}${OF}?${HOLE}|uwi|api(number|no|num|\\d+)?|wellapi|uniquewellid(entifier)?`,
    `(location|loc|site|station|point|punkt|collar|cpt)${ID}|relateid|nitg(nr|nummer)|broid|hid|dgunr|codebss|hydrocode`,
    DOUBTFUL,
    'name|location|station|site|collar|nome|nom|nombre|naam|nazwa|bezeichnung',
    'id|nr|no|number|nummer|numero|codigo|codi',
  ],
  x: ['x', onGrid(`${EAST} x${any(EAST)} ${any(EAST)}x`), onGrid('x х'), 'nate', DOUBTFUL, onGrid('e')],
  y: ['y', onGrid(`${NORTH} y${any(NORTH)} ${any(NORTH)}y`), onGrid('y у'), 'natn', DOUBTFUL, onGrid('n')],
  z: [
    'z',
    `(collar|datum|ref|reference|kb|rkb|rt|df|kellybushing|rotarytable|wellhead|hole|borehole|well|孔口)${LEVEL}`,
    `${LEVEL}(${OF}?(collar|datum|ref|kb|z|boca|${HOLE}))?|z${LEVEL}`,
    `(?!top|surf)${onGrid('z')}|kb|ekb|rkb|ansatzhoe?he|ansatzpunkt`,
    DOUBTFUL,
    'h|datum',
  ],
  ground: [
    'ground',
    `(ground|groundsurface|surface|surf|land|landsurface|terrain|topo|dem|dtm|gl|gs|gr|地表|地面)${LEVEL}`,
    `${LEVEL}${OF}?(ground|surface|gl|terreno|terrain|terenu|sol)|z(ground|surface|surf|sol)|surfacez`,
    'gl|hgs|gok|gelae?ndehoe?he|maaiveld(hoogte)?|mv|terrae?nkote',
    DOUBTFUL,
    'surface|dem',
  ],
  longitude: [onGrid('longitude longitud longitudine long lon lng долгота 经度 經度')],
  latitude: [onGrid('latitude latitud latitudine lat широта 纬度 緯度')],
  from: [
    'from',
    `${TOP}${DEPTH}|${DEPTH}${OF}?${TOP}|${DEPTH}totop|mfrom|顶深|頂深|层顶深度`,
    'top',
    `${LOG}?${TOP}|${TOP}${OF}?${LOG}|${LOG}${TOP}${DEPTH}|bovenkant(laag)?|oberkante|obertiefe|${DEPTH}1`,
  ],
  to: [
    'to',
    `${BASE}${DEPTH}|${DEPTH}${OF}?${BASE}|${DEPTH}(to(base|bottom)|final)|mto|底深|层底深度`,
    'base|bottom',
    `${LOG}?${BASE}|${BASE}${OF}?${LOG}|${LOG}${BASE}${DEPTH}|onderkant(laag)?|unterkante|untertiefe|${DEPTH}2`,
  ],
  thickness: [
    `${LOG}?(thickness|thick)|espesor|espessura|epaisseur|spessore|mae?chtigkeit|dikte|miazszosc|мощность|厚度`,
  ],
  top_level: [`${TOP}${LEVEL}|${LEVEL}${OF}?${TOP}|(top|from)z|z(top|from)|层顶标高`],
  base_level: [`${BASE}${LEVEL}|${LEVEL}${OF}?${BASE}|(base|bottom|bot|to)z|z(base|bottom|bot|to)|层底标高`],
  depth: [
    'depth',
    `(measured|sample|samp|test|survey|pick|spec|downhole)?${DEPTH}(md)?|at|depthat|atdepth`,
    DOUBTFUL,
    'distance|dist',
  ],
  subsea: ['(top)?(tvdss|sstvd|tvdmsl|subsea(depth)?|depthsubsea)'],
  stratum: [
    'stratum',
    `(geo|geological|geologic)?${STRAT}${LABEL}{0,2}`,
    '(geo|geol|geology|geological|geologic|hydro|hydrogeological|model|map|rock)unit(name|code)?|geolgeol',
    DOUBTFUL,
    'unit(name|code)?|unidad|unidade|unite|unita|einheit|member|layer(name)?|schicht|couche|capa|camada|warstwa|seam|geology|geol',
    'zonename|domain|form|fmt|fmn',
  ],
  lithology: [
    'lithology',
    `${MAIN}?${LITH}${MAIN}?${LABEL}?`,
    `${MAIN}?(rock|soil|material|mat|sediment)${LABEL}?|(uscs|astm)${LABEL}?|(litho)?facies${LABEL}?|(tipo${OF}?)?(roca|rocha|suelo|solo)|roche`,
    'gestein(sart)?|bodenart|hauptbodenart|bodengruppe|petrographie|grondsoort|hoofdgrondsoort|jordart|bergart|(rodzaj)?gruntu?|порода|грунт|土质|土質|岩土名称|土层名称|土名',
    DOUBTFUL,
    `(geology|geol|geologia|geologie)${LABEL}?`,
    'code|class|clase|classe|keyword|graphic',
  ],
  description: [
    `(${LITH}|${LOG}|soil|rock|material|geology|geological|drillers?|drllr|full|vis|visual)?(description|descr|desc)`,
    `(desc|descripcion|descricao)${OF}?${LITH}`,
    'descripcion|descricao|descrizione|beschreibung|beschrijving|omschrijving|opis|описание|(岩性)?描述',
  ],
  legend: ['legend(code)?|geolleg'],
  horizon: [
    'horizon',
    '(horizon|hor|surface|marker|pick|top|contact|interface|feature)s?(name|id|code)|horizonte|horizont|horyzont|orizzonte|marker|contact|interface|formationtops?',
    DOUBTFUL,
    'surface|pick|tops?',
  ],
  azimuth: [
    '(true|grid|hole|collar)?(azimuth|azimut|azimute|azymut|azim|azi|azm|az|bearing|brg)(true|grid|utm)?|азимут|方位角',
    'dip(dir|direction|azimuth|azi)|fallrichtung',
    DOUBTFUL,
    'trend|direction|rumbo',
  ],
  dip: ['(hole|collar)?dip(angle)?|plunge|buzamiento|manteo|mergulho|pendage|upad|倾角|傾角'],
  inclination: [
    'inclination|inclin|incl|inc|inclinacion|inclinacao|inclinaison|inclinazione|neigung|deviation|devi|zenith',
  ],
  water_depth: [
    `(ground)?water(strike|struck)(depth)?|strikedepth|(ground)?waterdepth|depth(to|of)(ground)?water(strike)?|dtw|swl`,
    DOUBTFUL,
    '(standing|static)?(ground)?water(level|table)|gwl',
  ],
  rose_to: ['roseto', 'water(rose|rise)(to)?|riseto'],
  water_level: [
    'waterelevation',
    '((ground)?water(level|table)?|gw|piezometric)(elevation|elev|rl)|(piezometric|hydraulic)(level|head)',
  ],
  piezometer: [
    'piezometer',
    '(piezometer|piezo|standpipe|installation|instrument|pipe)(id|name|no|ref|number)?|tip(depth)?',
  ],
  zone_top: ['zonetop', '(responsezone|screen|filter)(top|from)|topof(responsezone|screen|filter)'],
  zone_base: ['zonebase', '(responsezone|screen|filter)(base|bottom|to)|(base|bottom)of(responsezone|screen|filter)'],
  date: [
    'date',
    '(reading|monitoring|measurement|measured)date|date(and)?time|timestamp|fecha|дата|日期',
    DOUBTFUL,
    'datum|data',
  ],
  time: ['time', 'readingtime|hora|heure|uhrzeit|tijd'],
  bound: ['bound', '(result)?(qualifier|operator|prefix|sign)'],
  property: ['property|parameter|analyte|determinand|variable'],
  value: ['value|result|reading'],
  top_of: ['topof'],
  lies: ['lies'],
  line: ['line(id|no|number)?'],
  strike: ['strike|streichen|bieg'],
  polarity: ['polarity'],
  tolerance: ['tolerance'],
  note: ['notes?|why'],
  enabled: ['enabled'],
}

interface Match {
  /** Lower is likelier. */
  rank: number
  doubtful: boolean
}

const PATTERNS = new Map(
  FIELDS.map((field) => [field, NAMES[field].map((names) => names !== DOUBTFUL && new RegExp(`^(?:${names})$`))]),
)

const OWN_NAMES = new Set(FIELDS.map((field) => NAMES[field][0]))
const LONGEST_NAME = 50

export function matchField(field: TableField, name: string): Match | undefined {
  // Compiling the patterns is much of a small import, and the product's own names need none of them.
  if (OWN_NAMES.has(name)) return name === NAMES[field][0] ? { rank: 0, doubtful: false } : undefined
  const patterns = name.length > LONGEST_NAME ? [] : (PATTERNS.get(field) ?? [])
  const rank = patterns.findIndex((pattern) => pattern && pattern.test(name))
  return rank < 0 ? undefined : { rank, doubtful: patterns.slice(0, rank).includes(false) }
}

/** The field of a header that adds words of its own to a known name, as "Z_lidar" and "unitTopDepth" do. */
export function qualifiedField(header: string): TableField | undefined {
  const [first, ...rest] = wordsOf(header)
  if (rest.length === 0) return undefined
  if (first === 'x' || first === 'y' || first === 'z') return first
  const endsAs = (field: TableField): boolean => matchField(field, rest.join(''))?.rank === 1
  return (['from', 'to'] as const).find(endsAs)
}

/** Whether the header is that of a log that stands beside the geology. */
export function isOtherLog(name: string): boolean {
  return /weath|decomposition|verwitterung|alteration|^fractur|^fi$|rqd|recovery|^[ts]cr$|^(rock|weth)?grade$/.test(
    name,
  )
}

export function isBlowCount(name: string): boolean {
  return /spt|^n(value|val|30|60)?$|blow/.test(name)
}

/** Only a table of collars says how deep each hole is. */
export function isFinalDepth(name: string): boolean {
  return /^(td|eoh|(total|final|hole|max|drilled|well)depth)$/.test(name)
}

const BOOKKEEPING = new RegExp(
  `^(dataorigin|unnamed\\d*|index|row|o?id|[fg]id|objectid|(sample|samp|spec|lab|record|batch|job|project|layer|${HOLE})${ID}?|n[or]|year|date|time|length|interval)$`,
)

/** Whether a column of numbers merely counts or names the rows, and so measures nothing. */
export function isBookkeeping(name: string): boolean {
  return name === '' || BOOKKEEPING.test(name)
}

export function coneQuantity(name: string): keyof typeof CONE_CURVES | undefined {
  const bare = name.replace(/[mk]pa$/, '')
  if (/^(qc|(cone|tip)resistance(qc)?|conusweerstand|spitzendruck)$/.test(bare)) return 'resistance'
  if (/^(fs|(sleeve|local)friction(fs)?|plaatselijkewrijving|mantelreibung)$/.test(bare)) return 'friction'
  return /^(porepressure|waterspanning)?u2$/.test(bare) ? 'porePressure' : undefined
}
