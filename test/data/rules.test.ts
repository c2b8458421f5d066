import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ruleApplier } from '../../src/boreholes/apply-rules.ts'
import { proposeRules } from '../../src/boreholes/propose-rules.ts'
import { readHoles } from '../../src/project/boreholes.ts'
import { scratchFile } from '../support/scratch.ts'
import { dataSite, filesOf, RAW_SITE } from './site.ts'

const ROCK = ['A|0|3|Fill', 'A|3|10|Alluvium', 'A|10|18.5|Weathered rock', 'A|18.5|30|Rock']

async function proposed() {
  const site = await dataSite({ 'a.ags': RAW_SITE })
  await site.call('propose-rules', {})
  const strata = () =>
    site
      .open(readHoles)[0]
      .intervals.reduce<(string | number | null)[][]>((beds, { from, to, stratum }) => {
        if (beds.at(-1)?.[3] === stratum) beds.at(-1)![2] = to
        else beds.push(['A', from, to, stratum])
        return beds
      }, [])
      .map((bed) => bed.join('|'))
  return { ...site, strata }
}

test('proposed rules give units from tags and grades, and leave the log as it was', async () => {
  const site = await proposed()
  expect(site.strata()).toEqual(ROCK)
  expect(site.rows('intervals').map((row) => row.split('|')[3])).toEqual(['Q', 'Q', 'L', 'Q', 'Q'])
  const { rules, left } = await site.call('propose-rules', {})
  expect(rules.map(({ text, intervals, length }) => [text, intervals, length])).toEqual([
    ['Rock, from the first run of 5 where Weathering grade is at most III', 1, 11.5],
    ['Weathered rock, from the first place where Weathering grade is given', 1, 8.5],
    ['Fill, where tag is Fill', 1, 2.5],
    ['Alluvium, where tag is Alluvium', 1, 3],
    ['Fill, where lithology is Made ground', 1, 0.5],
    ['As the interval above, for the rest', 1, 4],
  ])
  expect(left).toMatchObject([{ sets: 'stratum', intervals: 0 }])
  await site.call('undo', {})
  expect(site.strata()).toEqual(['A|0|10|Q', 'A|10|30|L'])
})

test('rules and overrides outlast a revised file, an edit and a rename', async () => {
  const site = await proposed()
  await site.call('edit', {
    table: 'overrides',
    add: true,
    set: { hole_id: 'A', from: '3', to: '4', stratum: 'Marine' },
  })
  await site.call('rename-label', { kind: 'stratum', label: 'Weathered rock', name: 'Saprolite' })
  await site.add({ 'b.ags': RAW_SITE.replace('"III/IV"', '"III"') })
  expect(site.strata()).toEqual(['A|0|3|Fill', 'A|3|4|Marine', 'A|4|10|Alluvium', 'A|10|14|Saprolite', 'A|14|30|Rock'])
  await site.call('edit', { table: 'intervals', row: [3], set: { description: 'Soft CLAY (FILL)' } })
  expect(site.strata().slice(1, 3)).toEqual(['A|3|4|Marine', 'A|4|10|Fill'])
})

test.each([
  [['depth>=5', 'description~sand*|silt'], 4],
  [['description~sand', 'description!~dense'], 2.5],
  [['level<25'], 5],
  [['SPT N>=50'], 4],
  [['SPT N<60'], 3],
  [['weathering grade=II|V'], 15.2],
])('%s takes %d m', async (where, length) => {
  const site = await dataSite({ 'a.ags': RAW_SITE })
  expect((await site.call('add-rule', { sets: 'lithology', name: 'X', where })).rules[0].length).toBe(length)
})

test('a rule that cannot work is refused', async () => {
  const site = await dataSite({ 'a.ags': RAW_SITE })
  const add = (where: string) => site.call('add-rule', { sets: 'stratum', name: 'X', where: [where] })
  await expect(add('Grade<=III')).rejects.toThrow(/Nothing is called "Grade".*Weathering grade/)
  await expect(add('depth<deep')).rejects.toThrow('neither a number nor a grade')
  await expect(site.call('load-rules', { file: filesOf({ 'r.json': '{}' })[0] })).rejects.toThrow(
    'not a file of unit rules',
  )
})

test('saved rules serve the next job, in its own unit', async () => {
  const file = scratchFile('rules.json')
  await (await proposed()).call('save-rules', { file })
  const next = await dataSite({ 'a.ags': RAW_SITE }, { units: 'ft' })
  const { rules } = await next.call('load-rules', { file: { name: 'rules.json', bytes: readFileSync(file) } })
  expect(rules[0]).toMatchObject({ rule: { name: 'Rock', run: 16.4042 }, length: 0 })
})

test('the pieces fill the log exactly, and a run starts where a search of every top would find it', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 15 }),
      fc.integer({ min: 1, max: 4 }),
      (grades, run) => {
        const logs = grades.map((grade, from) => ({ holeId: 'A', from, to: from + 1, log: 'G', value: String(grade) }))
        const interval = {
          holeId: 'A',
          from: 0,
          to: grades.length,
          stratum: null,
          lithology: null,
          description: null,
          legend: null,
          derived: null,
          source: null,
        }
        const pieces = ruleApplier([
          { sets: 'stratum', name: 'R', when: [{ of: 'G', test: '<=', value: 'III' }], run, onward: true },
        ])({ intervals: [interval], logs, samples: [], overrides: [] })
        const top = grades.findIndex((_, at) => grades.slice(at, at + run).filter((grade) => grade <= 3).length === run)
        expect(pieces.map(({ from, to, stratum }) => [from, to, stratum])).toEqual(
          grades.map((_, at) => [at, at + 1, top >= 0 && at >= top ? 'R' : null]),
        )
      },
    ),
  )
})

test('a proposed unit takes the spelling of the stratum that the logs have for it', () => {
  const logged = (stratum: string | null, description: string) => ({ from: 0, stratum, description })
  const rules = proposeRules([logged('[MADE GROUND]', 'Brick'), logged(null, 'Ash (MADE GROUND)')], [], 1)
  expect(rules.map(({ name }) => name)).toEqual(['[MADE GROUND]'])
})
