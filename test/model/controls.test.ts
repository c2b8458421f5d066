import { range } from 'd3-array'
import { describe, expect, test } from 'vitest'
import { GroundModel } from '../../src/model/ground-model.ts'
import { NO_INTERPRETATION, type Control } from '../../src/model/interpretation.ts'
import { cliffsOf } from '../../src/model/surfaces/honour.ts'
import type { SurfaceStages } from '../../src/model/surfaces/method.ts'
import { steer } from '../../src/model/surfaces/steer.ts'
import { inputsOf } from '../answers/sites.ts'
import { drilled, logThrough, surfacesOf, topOf } from './drilling.ts'

describe('a control point', () => {
  const bases = (x: number, y: number): [string, number][] => {
    const fold = 4 * Math.sin(x / 150) * Math.cos(y / 170)
    return [
      ['Till', 90 + fold],
      ['Peat', x > 1200 ? 88 + fold : 200],
      ['Shale', 70 + fold],
      ['Coal', 66 + fold],
      ['Grit', 0],
    ]
  }
  const inputs = inputsOf(
    drilled(
      range(64).map((hole) => [200 * (hole % 8), 200 * (hole >> 3)]),
      (x, y) => logThrough(100, bases(x, y), 50),
    ),
  )
  const before = surfacesOf(inputs)
  const steered = (stratum: string, rise: number) => {
    const control: Control = {
      x: 300,
      y: 300,
      z: topOf(before, stratum, 300, 300) + rise,
      stratum,
      lies: 'at',
      tolerance: 0.5,
    }
    const after = new GroundModel(
      steer(before.model, { ...inputs, interpretation: { ...NO_INTERPRETATION, controls: [control] } }),
    )
    return (name: string, x: number, y: number) => topOf(after, name, x, y) - topOf(before, name, x, y)
  }

  test('moves its surface and the conformable one, but no logged contact and nothing far off', () => {
    const moved = steered('Coal', -6)
    expect(moved('Coal', 300, 300)).toBeCloseTo(-6, 2)
    expect(moved('Coal', 330, 300)).toBeLessThan(-3)
    expect(moved('Grit', 300, 300)).toBeLessThan(-4.5)
    expect(moved('Coal', 400, 400)).toBeCloseTo(0, 2)
    expect(Math.abs(moved('Coal', 1300, 1300))).toBeLessThan(0.05)
  })

  test('that lowers an erosion surface cuts the strata under it, and does not carry them down', () => {
    const eroded = { ...inputs, order: [{ stratum: 'Shale', intrusion: false, relation: 'erosional' as const }] }
    const plain = surfacesOf(eroded)
    const control: Control = {
      x: 300,
      y: 300,
      z: topOf(plain, 'Coal', 300, 300) - 2,
      stratum: 'Coal',
      lies: 'at',
      tolerance: 0.5,
    }
    const cut = surfacesOf({ ...eroded, interpretation: { ...NO_INTERPRETATION, controls: [control] } })
    expect(topOf(cut, 'Coal', 300, 300)).toBeCloseTo(control.z, 2)
    expect(topOf(cut, 'Grit', 300, 300)).toBeCloseTo(topOf(plain, 'Grit', 300, 300), 1)
  })

  test('that lowers a top leaves an absent stratum absent', () => {
    const moved = steered('Shale', -5)
    expect(moved('Shale', 300, 300)).toBeCloseTo(-5, 2)
    expect(moved('Peat', 300, 300)).toBeCloseTo(-5, 2)
  })
})

test('a hole down a filled shaft, a step away from one that met rock, digs no crater beside it', () => {
  const places: [number, number][] = [
    ...range(25).map((hole): [number, number] => [30 * (hole % 5), 30 * Math.floor(hole / 5)]),
    [59.3, 60],
  ]
  const inputs = inputsOf(
    drilled(places, (x, y) =>
      logThrough(
        100,
        [
          ['Fill', x === 59.3 ? 0 : 96 + Math.sin(x + y) / 2],
          ['Rock', 0],
        ],
        45,
      ),
    ),
  )
  const model = surfacesOf(inputs)
  expect(topOf(model, 'Rock', 59.3, 60)).toBeLessThan(55.01)
  expect(Math.min(...range(20, 55).map((x) => topOf(model, 'Rock', x, 60)))).toBeGreaterThan(88)
  expect(cliffsOf((model.model.stages as SurfaceStages).pile, inputs)).toContainEqual({ x: 59.3, y: 60 })
})
