import fc from 'fast-check'
import { expect, test } from 'vitest'
import { nextEdit, toggleEdit } from '../../src/project/history.ts'
import { Project } from '../../src/project/project.ts'
import { digestOf, listRuns, readPart, saveRun } from '../../src/project/runs.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'

const hole = fc.integer({ min: 0, max: 6 })
const statement = fc.oneof(
  fc
    .tuple(hole, fc.nat(99))
    .map(([id, x]) => `INSERT OR REPLACE INTO collars (hole_id, x, y) VALUES ('${id}', ${x}, 0)`),
  hole.map((id) => `UPDATE collars SET x = x + 1 WHERE hole_id >= '${id}'`),
  hole.map((id) => `DELETE FROM collars WHERE hole_id = '${id}'`),
  fc.constant('DELETE FROM collars'),
)

function newProject() {
  const project = Project.create(scratchFile('site.litho'))
  project.db.pragma('synchronous = OFF')
  return project
}

const step = (project: Project, direction: 'undo' | 'redo') =>
  project.write(() => toggleEdit(project.db, nextEdit(project.db, direction)!))

test('any mix of edits, undos and redos passes through exactly the states that the edits made', () => {
  const action = fc.oneof(fc.array(statement, { minLength: 1, maxLength: 4 }), fc.constantFrom('undo', 'redo'))
  fc.assert(
    fc.property(fc.array(action, { minLength: 10, maxLength: 30 }), (actions) => {
      const project = newProject()
      const state = () => [project.db.prepare('SELECT * FROM collars').all(), digestOf(project, ['collars'])]
      let states = [state()]
      let at = 0
      for (const next of actions) {
        if (typeof next !== 'string') {
          const last = nextEdit(project.db, 'undo')?.id
          project.edit('change', () => next.forEach((sql) => project.db.exec(sql)))
          if (nextEdit(project.db, 'undo')?.id !== last) states = [...states.slice(0, ++at), state()]
        } else if (next === 'undo' ? at > 0 : at < states.length - 1) {
          step(project, next)
          at += next === 'undo' ? -1 : 1
        } else expect(nextEdit(project.db, next)).toBeUndefined()
        expect(state()).toEqual(states[at])
      }
    }),
  )
})

test('a failed edit leaves nothing behind, and the next one works', () => {
  const project = newProject()
  const add = () => project.db.exec("INSERT INTO collars (hole_id, x, y) VALUES ('a', 1, 2)")
  expect(() => project.edit('twice', () => [add(), add()])).toThrow(/UNIQUE/)
  expect(nextEdit(project.db, 'undo')).toBeUndefined()
  project.edit('once', add)
  expect(nextEdit(project.db, 'undo')?.label).toBe('once')
})

test('a run is out of date after its inputs change, and current again after undo', async () => {
  const site = await scratchProject()
  const values = new Float32Array([1.5, NaN])
  const run = site.open((project) =>
    saveRun(project, { kind: 'model', version: 1, settings: {}, summary: {}, digest: digestOf(project, ['collars']) }, [
      ['a', values],
    ]),
  )
  const outOfDate = () => site.open(listRuns)[0].outOfDate
  const edit = (sql: string) => site.open((project) => project.edit('edit', () => project.db.exec(sql)))
  expect(site.open((project) => readPart(project, run, 'a'))).toEqual(values)
  edit("INSERT INTO picks (horizon, x, y, z) VALUES ('a', 1, 2, 3)")
  expect(outOfDate()).toBe(false)
  edit("INSERT INTO collars (hole_id, x, y) VALUES ('a', 1, 2)")
  expect(outOfDate()).toBe(true)
  await site.call('undo', {})
  expect(outOfDate()).toBe(false)
})
