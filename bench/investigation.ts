// A site of cone tests, and unit rules on a large one.
import { range } from 'd3-array'
import { lithoscope, projectOf } from './product.ts'
import { printTable } from './report.ts'
import { timedRow } from './scale.ts'
import { scratchFile } from './scratch.ts'

const RULES = [
  ['Rock', '--where', 'description~granite', '--run', '5', '--onward'],
  ['Fill', '--where', 'tag=Fill'],
  ['Soft ground', '--where', 'description~soft|loose', '--where', 'depth<20'],
  ['Alluvium', '--where', 'tag=Alluvium'],
  ['--as-above'],
]

function coneTest(test: number, readings: number): string {
  const lines = range(readings).map((reading) => {
    const depth = 0.02 * (reading + 1)
    const sandiness = 0.5 + 0.5 * Math.sin(depth + test / 40) * Math.cos(depth / 3.7)
    const resistance = 0.5 + 20 * sandiness ** 3 + 0.2 * Math.sin(17 * depth) ** 2
    return [depth, resistance, resistance * (0.04 - 0.034 * sandiness), 0.01 * depth]
      .map((value) => value.toFixed(3))
      .join(';')
  })
  const header = [
    'GEFID= 1, 1, 0',
    'REPORTCODE= GEF-CPT-Report, 1, 1, 2',
    `TESTID= CPT${test}`,
    `XYID= 31000, ${140_000 + 40 * (test % 25)}, ${455_000 + 40 * Math.floor(test / 25)}`,
    'ZID= 31000, 2.0',
    'COLUMN= 4',
    'COLUMNSEPARATOR= ;',
    'COLUMNINFO= 1, m, penetration length, 1',
    'COLUMNINFO= 2, MPa, cone resistance, 2',
    'COLUMNINFO= 3, MPa, local friction, 3',
    'COLUMNINFO= 4, MPa, pore pressure u2, 6',
    'EOH=',
  ]
  return scratchFile(`cpt${test}.gef`, [...header.map((line) => `#${line}`), ...lines].join('\n'))
}

function describedSite(holes: number): string {
  const words = [
    'Loose grey SAND (FILL)',
    'Soft brown silty CLAY (ALLUVIUM)',
    'Dense SAND with gravel',
    'Strong pink GRANITE',
  ]
  const collars = range(holes).map(
    (hole) => `H${hole},${1000 + 30 * (hole % 100)},${2000 + 30 * Math.floor(hole / 100)},50`,
  )
  const logs = range(holes).flatMap((hole) =>
    range(20).map(
      (bed) =>
        `H${hole},${2 * bed},${2 * bed + 2},${words[Math.min(3, Math.floor((bed + (hole % 4)) / 5))]} of sample ${hole}/${bed}`,
    ),
  )
  return projectOf(
    scratchFile('holes.csv', ['hole_id,x,y,z', ...collars].join('\n')),
    scratchFile('logs.csv', ['hole_id,from,to,description', ...logs].join('\n')),
  )
}

export function timeInvestigation(): void {
  const cones = projectOf()
  const files = range(500).map((test) => coneTest(test, 2000))
  const described = describedSite(5000)
  const added = RULES.map((rule) => lithoscope('add-rule', described, 'stratum', ...rule))
  printTable('A ground investigation', [
    timedRow('import 500 cone tests of 2,000 readings', lithoscope('import', cones, ...files)),
    timedRow('their design values', lithoscope('design-values', cones)),
    timedRow('five rules on 100,000 intervals', added[added.length - 1]),
    timedRow('check those 5,000 holes', lithoscope('check', described)),
  ])
}
