// Lithology ornaments after the usual conventions of borehole logs, as square tiles that repeat.
import type { Point2 } from '../geometry/points.ts'

export const PATTERN_SIZE = 20
export const PATTERN_LINE_WIDTH = 0.7
export const PATTERN_DOT_RADIUS = 0.7
export const PATTERN_OPACITY = 0.55

export interface PatternTile {
  lines: Point2[][]
  dots: Point2[]
}

function points(text: string): Point2[] {
  return text.split(' ').map((pair) => pair.split(',').map(Number) as Point2)
}

/** Lines are parted by semicolons, and their points by spaces. */
function tile(lines: string, dots = ''): PatternTile {
  return { lines: lines ? lines.split('; ').map(points) : [], dots: dots ? points(dots) : [] }
}

function ring(x: number, y: number, radius: number): string {
  const corner = (_: unknown, step: number): string =>
    `${x + radius * Math.cos((step * Math.PI) / 5)},${y + 0.8 * radius * Math.sin((step * Math.PI) / 5)}`
  return Array.from({ length: 11 }, corner).join(' ')
}

function cross(x: number, y: number): string {
  return `${x - 1.8},${y - 1.8} ${x + 1.8},${y + 1.8}; ${x - 1.8},${y + 1.8} ${x + 1.8},${y - 1.8}`
}

const BEDS = '0,2 20,2; 0,12 20,12'
const DASHES = '1,5 9,5; 11,15 19,15'

export const PATTERNS = {
  none: tile(''),
  clay: tile('1,2.5 9,2.5; 11,7.5 19,7.5; 1,12.5 9,12.5; 11,17.5 19,17.5'),
  silt: tile(`${cross(5, 5)}; ${cross(15, 15)}`),
  sand: tile('', '2,2 9,3 16,1.5 5,7.5 13,8 18.5,6.5 1.5,12.5 8.5,12 16,13 4.5,17.5 12,16.5 18.5,18'),
  gravel: tile(`${ring(5, 4, 2.3)}; ${ring(15, 8, 1.7)}; ${ring(5, 13, 1.5)}; ${ring(13, 16.5, 2.3)}`),
  boulders: tile('2,4 6,1.5 11,3 11.5,7.5 7,10 2.5,8.5 2,4; 11,14 14,11.5 18.5,13 18.5,17 14.5,19 11,17.5 11,14'),
  'silty clay': tile(`${DASHES}; ${cross(15, 5)}; ${cross(5, 15)}`),
  'sandy clay': tile(DASHES, '13,3.5 17,6.5 10,10 3,13.5 7,16.5'),
  'gravelly clay': tile(`${DASHES}; ${ring(15, 5, 2)}; ${ring(5, 15, 2)}`),
  'silty sand': tile(cross(10, 10), '2,3 9,2 16,4 3,10 17,11 5,17 12,16.5 18,18'),
  'sand and gravel': tile(`${ring(5, 5, 2.2)}; ${ring(15, 15, 2.2)}`, '12,3 17,6 10,10 3,13 7,17'),
  peat: tile('2,7 8,7; 5,7 5,3; 5,7 2.5,4; 5,7 7.5,4; 12,17 18,17; 15,17 15,13; 15,17 12.5,14; 15,17 17.5,14'),
  topsoil: tile('2,7 6,3; 4,8 8,4; 12,13 16,17; 14,12 18,16'),
  'made ground': tile('0,5 5,0; 0,15 15,0; 5,20 20,5; 15,20 20,15; 15,0 20,5; 5,0 20,15; 0,5 15,20; 0,15 5,20'),
  shells: tile('2,7 3,4 5,3 7,4 8,7; 12,13 13,16 15,17 17,16 18,13'),
  mudstone: tile('0,2.5 20,2.5; 0,7.5 20,7.5; 0,12.5 20,12.5; 0,17.5 20,17.5'),
  siltstone: tile(`${BEDS}; ${cross(5, 7)}; ${cross(15, 17)}`),
  sandstone: tile(BEDS, '2.5,5.5 7.5,8.5 12.5,5.5 17.5,8.5 2.5,18.5 7.5,15.5 12.5,18.5 17.5,15.5'),
  conglomerate: tile(`${BEDS}; ${ring(5, 7, 2.6)}; ${ring(15, 17, 2.6)}`, '14,7 5,17'),
  limestone: tile('0,0.5 20,0.5; 0,10.5 20,10.5; 5,0.5 5,10.5; 15,10.5 15,20'),
  dolomite: tile('0,0.5 20,0.5; 0,10.5 20,10.5; 8,0.5 3,10.5; 18,10.5 13,20'),
  chalk: tile('1,7 9,7; 5,7 5,3; 11,17 19,17; 15,17 15,13'),
  coal: tile('0,5 5,0; 0,10 10,0; 0,15 15,0; 0,20 20,0; 5,20 20,5; 10,20 20,10; 15,20 20,15'),
  evaporite: tile('3,2 3,7 8,7; 13,12 13,17 18,17'),
  igneous: tile('2,5 8,5; 5,2 5,8; 12,15 18,15; 15,12 15,18'),
  volcanic: tile('2.5,3 5,7.5 7.5,3; 12.5,13 15,17.5 17.5,13'),
  metamorphic: tile('0,5 3,3 7,3 13,7 17,7 20,5; 0,15 3,13 7,13 13,17 17,17 20,15'),
  rising: tile('0,5 5,0; 0,15 15,0; 5,20 20,5; 15,20 20,15'),
  upright: tile('5,0 5,20; 15,0 15,20'),
  triangles: tile('2,7.5 5,2.5 8,7.5 2,7.5; 12,17.5 15,12.5 18,17.5 12,17.5'),
  falling: tile('15,0 20,5; 5,0 20,15; 0,5 15,20; 0,15 5,20'),
  squares: tile('3,3 7,3 7,7 3,7 3,3; 13,13 17,13 17,17 13,17 13,13'),
  zigzag: tile('0,7 5,3 10,7 15,3 20,7; 0,17 5,13 10,17 15,13 20,17'),
  ticks: tile('5,2 5,8; 15,12 15,18'),
  grid: tile('5,0 5,20; 15,0 15,20; 0,5 20,5; 0,15 20,15'),
} satisfies Record<string, PatternTile>

export type PatternName = keyof typeof PATTERNS
export const PATTERN_NAMES = Object.keys(PATTERNS) as PatternName[]
