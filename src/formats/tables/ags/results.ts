import { sum } from 'd3-array'
import { isBlank, isNumeric, roughNumber } from '../numbers.ts'
import type { AgsGroup, SheetCell } from '../sheet.ts'

/** The common in-situ and laboratory results, by their headings in versions 3 and 4, with their usual units. */
const TEST_RESULTS: { name: string; unit?: string; headings: string[] }[] = [
  { name: 'SPT N', headings: ['ISPT_NVAL'] },
  { name: 'Vane strength', unit: 'kPa', headings: ['IVAN_IVAN', 'LVAN_VNPK', 'CLSS_VNPK'] },
  { name: 'Hand penetrometer', unit: 'kPa', headings: ['IPEN_IPEN', 'LPEN_PPEN', 'CLSS_PPEN'] },
  { name: 'CBR', unit: '%', headings: ['ICBR_ICBR'] },
  { name: 'Permeability', unit: 'm/s', headings: ['IPRG_IPRM', 'IPRM_IPRM', 'FGHG_IPRM', 'PTST_K'] },
  { name: 'Cone resistance', unit: 'MPa', headings: ['SCPT_RES', 'STCN_RES'] },
  { name: 'Sleeve friction', unit: 'MPa', headings: ['SCPT_FRES', 'STCN_FRES'] },
  { name: 'Pore pressure u2', unit: 'MPa', headings: ['SCPT_PWP2', 'STCN_PWP2'] },
  { name: 'Friction ratio', unit: '%', headings: ['SCPT_FRR', 'STCN_FRR'] },
  { name: 'Total core recovery', unit: '%', headings: ['CORE_PREC'] },
  { name: 'Solid core recovery', unit: '%', headings: ['CORE_SREC'] },
  { name: 'RQD', unit: '%', headings: ['CORE_RQD'] },
  { name: 'Moisture content', unit: '%', headings: ['LNMC_MC', 'CLSS_NMC'] },
  { name: 'Liquid limit', unit: '%', headings: ['LLPL_LL', 'CLSS_LL'] },
  { name: 'Plastic limit', unit: '%', headings: ['LLPL_PL', 'CLSS_PL'] },
  { name: 'Plasticity index', headings: ['LLPL_PI'] },
  { name: 'Bulk density', unit: 'Mg/m3', headings: ['LDEN_BDEN', 'CLSS_BDEN', 'IDEN_IDEN'] },
  { name: 'Dry density', unit: 'Mg/m3', headings: ['LDEN_DDEN', 'CLSS_DDEN'] },
  { name: 'Particle density', unit: 'Mg/m3', headings: ['LPDN_PDEN', 'CLSS_PD'] },
  { name: 'Gravel fraction', unit: '%', headings: ['GRAG_GRAV'] },
  { name: 'Sand fraction', unit: '%', headings: ['GRAG_SAND'] },
  { name: 'Fines fraction', unit: '%', headings: ['GRAG_FINE'] },
  { name: 'Undrained strength', unit: 'kPa', headings: ['TRIT_CU', 'TRIX_CU', 'TRIG_CU'] },
  { name: 'UCS', unit: 'MPa', headings: ['RUCS_UCS', 'ROCK_UCS'] },
  { name: 'Point load Is50', unit: 'MPa', headings: ['RPLT_PLSI', 'ROCK_PLSI'] },
]

const SAME_UNITS: Record<string, string> = {
  'kn/m2': 'kPa',
  kpa: 'kPa',
  'mn/m2': 'MPa',
  mpa: 'MPa',
  'ms-1': 'm/s',
  'g/cm3': 'Mg/m3',
  't/m3': 'Mg/m3',
  'mg/m3': 'Mg/m3',
}

/** The unit is part of the name, so that results in different units are never mixed. */
export function propertyName(heading: string, statedUnit: string): string | undefined {
  const test = TEST_RESULTS.find(({ headings }) => headings.includes(heading))
  if (!test?.unit) return test?.name
  const stated = statedUnit.normalize('NFKC')
  return `${test.name} (${new Map(Object.entries(SAME_UNITS)).get(stated.toLowerCase()) ?? (stated || test.unit)})`
}

/** The logs that stand beside the geology and have names of their own. Any other goes by its heading. */
export const LOG_NAMES = new Map([
  ['WETH_GRAD', 'Weathering grade'],
  ['WETH_WETH', 'Weathering grade'],
  ['FRAC_FI', 'Fracture index'],
  ['DETL_DESC', 'Details'],
])

const FULL_DRIVE_MM = 300
/** No test is stopped short at fewer blows than this. */
const FEWEST_AT_REFUSAL = 25
const REPORTED_DRIVE = /(\d+) ?(?:bls|blows?)? ?(?:\/|,|for|in) ?(\d+) ?mm/gi

/** An SPT's N or, where the drive was stopped short, the blows that it took, as a lower bound. */
function blowCount(cellOf: (ending: string) => SheetCell): SheetCell {
  const numberOf = (ending: string): number | undefined =>
    isNumeric(cellOf(ending)) ? roughNumber(cellOf(ending)) : undefined
  const totalOf = (start: string): number | undefined =>
    sum([3, 4, 5, 6], (step) => numberOf(`${start}${step}`)) || undefined
  const report = `${cellOf('REP')} ${cellOf('REM')}`
  const [, reportedBlows, reportedDrive] = [...report.matchAll(REPORTED_DRIVE)].at(-1)?.map(Number) ?? []
  const [stated, whole] = [numberOf('NVAL'), numberOf('NPEN')]
  const blows = numberOf('MAIN') || (totalOf('INC') ?? reportedBlows ?? stated ?? NaN)
  const drive =
    totalOf('PEN') ?? reportedDrive ?? (whole !== undefined && whole > 1 && whole < FULL_DRIVE_MM ? whole : NaN)
  if (stated !== undefined)
    return drive < FULL_DRIVE_MM && blows >= FEWEST_AT_REFUSAL ? `>${Math.min(stated, blows)}` : cellOf('NVAL')
  if (!isBlank(cellOf('NVAL'))) return cellOf('NVAL')
  const seating = numberOf('SEAT') ?? sum([1, 2], (step) => numberOf(`INC${step}`))
  if (Number.isNaN(blows)) return seating >= FEWEST_AT_REFUSAL ? `>${seating}` : /refus/i.test(report) ? 'refusal' : ''
  return drive >= FULL_DRIVE_MM || (Number.isNaN(drive) && blows < 50) ? blows : `>${blows}`
}

/** The group of SPTs, with each refusal in its column of N values. */
export function withRefusals(group: AgsGroup): AgsGroup {
  const headings = [...new Set([...group.headings, 'ISPT_NVAL'])]
  const rows = group.rows.map(({ line, cells }) => {
    const count = blowCount((ending) => cells[group.headings.indexOf(`ISPT_${ending}`)] ?? '')
    return { line, cells: Object.assign([...cells], { [headings.indexOf('ISPT_NVAL')]: count }) }
  })
  return { ...group, headings, rows }
}
