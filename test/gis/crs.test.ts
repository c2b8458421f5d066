import { expect, test } from 'vitest'
import { findCrs, northOriented } from '../../src/formats/crs/find.ts'
import { searchCrs } from '../../src/formats/crs/register.ts'
import { pointTransform } from '../../src/formats/crs/transform.ts'
import { withGdal } from '../../src/formats/gdal.ts'
import { WGS84 } from '../../src/layers/crs.ts'
import { gdal, gdalFeatures, gdalTransform } from '../support/gdal.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'

test.each([
  [27700, [-3.4, 56], [0.1, 51.5]],
  [2180, [19, 50.8], [23, 53]],
  [28992, [5.1, 52.1], [6.6, 53.2]],
  [2326, [114.17, 22.3], [113.95, 22.45]],
  [23031, [2.1, 41.3], [2.2, 61.2]],
  [32056, [-106.2, 43.28], [-107.5, 41.5]],
  // Northing first; a meridian through Paris; a pivoted shift; westing and southing; a shift by way of another datum.
  [2393, [25, 62], [27, 65]],
  [27572, [2.3, 47], [-1, 46]],
  [5456, [-84.5, 10.4], [-85, 10.6]],
  [2053, [29.2, -26], [28.4, -28]],
  [5514, [14.4, 50.1], [16.6, 49.2]],
])('EPSG:%i agrees with gdaltransform both ways', async (code, ...places) => {
  const crs = await findCrs(String(code))
  for (const [at, [x, y]] of gdalTransform('EPSG:4326', `EPSG:${code}`, places).entries()) {
    const [longitude, latitude] = places[at]
    const there = pointTransform(WGS84, crs)(longitude, latitude)
    const back = pointTransform(crs, WGS84)(x, y)
    expect(Math.hypot(there[0] - x, there[1] - y) * crs.metresPer[0]!).toBeLessThan(5)
    expect(Math.hypot(back[0] - longitude, back[1] - latitude) * 111_000).toBeLessThan(5)
  }
})

test.each(['3857', '25831'])('EPSG:%s converts to another projection on another datum', async (code) => {
  const [start] = gdalTransform('EPSG:4326', `EPSG:${code}`, [[1.5, 52.6]])
  const [expected] = gdalTransform('EPSG:4326', 'EPSG:27700', [[1.5, 52.6]])
  const [x, y] = pointTransform(await findCrs(code), await findCrs('27700'))(start[0], start[1])
  expect(Math.hypot(x - expected[0], y - expected[1])).toBeLessThan(5)
})

test.each([
  [28355, 7855, [320_000, 5_812_000]],
  [7855, 28355, [320_000, 5_812_000]],
  [28992, 25831, [140_000, 455_000]],
  [21781, 25832, [600_000, 200_000]],
])('EPSG:%i to %i takes the direct shift, as PROJ does', async (source, target, point) => {
  const [from, to] = await Promise.all([source, target].map(String).map(findCrs))
  const [expected] = gdalTransform(`EPSG:${source}`, `EPSG:${target}`, [point])
  const released = { ...from, directShifts: undefined }
  for (const own of [from, released]) {
    const [x, y] = pointTransform(own, to)(point[0], point[1])
    expect(Math.hypot(x - expected[0], y - expected[1])).toBeLessThan(source === 21781 ? 1 : 0.02)
  }
})

test.each([
  ['2053', [29.2, -26]],
  ['5513', [14.4, 50.1]],
])('EPSG:%s has a twin whose x runs east and y north', async (code, [longitude, latitude]) => {
  const crs = await findCrs(code)
  const twin = await withGdal((gdal) => northOriented(gdal, crs))
  const place = (east: number, north: number) => pointTransform(WGS84, twin)(longitude + east, latitude + north)
  expect(place(0.01, 0)[0] - place(0, 0)[0]).toBeGreaterThan(500)
  expect(place(0, 0.01)[1] - place(0, 0)[1]).toBeGreaterThan(500)
  const [expected] = gdalTransform('EPSG:4326', `EPSG:${code}`, [[longitude, latitude]])
  const [x, y] = pointTransform(crs, twin)(expected[0], expected[1])
  expect(Math.hypot(x - place(0, 0)[0], y - place(0, 0)[1])).toBeLessThan(5)
})

test('a datum with no known shift is refused, except within itself or with a stated shift', async () => {
  const [zone, other] = await Promise.all(['2332', '2331'].map(findCrs))
  expect(() => pointTransform(zone, WGS84)).toThrow(/knows no shift/)
  const [expected] = gdalTransform('EPSG:2332', 'EPSG:2331', [[18_300_000, 3_400_000]])
  expect(pointTransform(zone, other)(18_300_000, 3_400_000)).toEqual(expected.map((value) => expect.closeTo(value, 2)))
  const stated = zone.wkt.replace(/(AUTHORITY\["EPSG","7049"\]\])/, '$1,TOWGS84[100,0,0,0,0,0,0]')
  expect((await findCrs(stated)).shifts[0].helmert[0]).toBe(100)
})

test('a position outside every published area still gets a shift', async () => {
  const crs = await findCrs('27700')
  const unshifted = { ...crs, shifts: WGS84.shifts }
  const [shifted, plain] = [crs, unshifted].map((to) => pointTransform(WGS84, to)(2.6, 53))
  expect(Math.hypot(shifted[0] - plain[0], shifted[1] - plain[1])).toBeGreaterThan(100)
})

test('a .prj is recognised, but not by its name alone', async () => {
  const prj = gdal('gdalsrsinfo', ['-o', 'wkt_esri', 'EPSG:27700'])
  expect(await findCrs(prj)).toEqual(await findCrs('EPSG:27700'))
  const altered = await findCrs(prj.replace('400000', '400100'))
  expect(altered).toMatchObject({ code: null, shifts: (await findCrs('27700')).shifts })
})

test('a compound system gives its horizontal part, and the unit of its heights', async () => {
  expect(await findCrs('7405')).toMatchObject({ code: 'EPSG:27700', metresPer: [1, 1] })
})

test('search finds systems by code, name and region', async () => {
  expect((await searchCrs('epsg:2180'))[0].code).toBe('EPSG:2180')
  expect((await searchCrs('ED50 utm 31n'))[0].code).toBe('EPSG:23031')
  expect((await searchCrs('netherlands')).map(({ code }) => code)).toContain('EPSG:28992')
  await expect(findCrs('utm 31n')).rejects.toThrow(/More than one/)
  await expect(findCrs('site.prj')).rejects.toThrow(/No CRS matches/)
})

test('a CRS brings its units, degrees are refused, and a change can be undone', async () => {
  const { call } = await scratchProject()
  expect(await call('set-crs', { crs: '32056' })).toMatchObject({ horizontalUnit: 'us-ft', verticalUnit: 'us-ft' })
  expect(await call('set-crs', { verticalUnits: 'm' })).toMatchObject({ horizontalUnit: 'us-ft', verticalUnit: 'm' })
  await expect(call('set-crs', { units: 'm' })).rejects.toThrow(/is in us-ft/)
  for (const crs of ['4326', '3857']) await expect(call('set-crs', { crs })).rejects.toThrow(/not true lengths/)
  await call('set-crs', { crs: 'local' })
  await call('undo', {})
  expect((await call('site', {})).crs?.code).toBe('EPSG:32056')
})

test('a south-oriented site has north up, and its files keep their numbers', async () => {
  const { call } = await scratchProject()
  await call('set-crs', { crs: '2053' })
  // B lies north-east of A.
  const collars = 'hole_id,x,y,z\nA,-20000,2877000,1500\nB,-20100,2876800,1500'
  await call('import', { files: [{ name: 'collars.csv', bytes: Buffer.from(collars) }] })
  const [ax, ay, , bx, by] = (await call('layer', { layer: 'collars' })).shapes.vertices
  expect([bx - ax, by - ay]).toEqual([expect.closeTo(100, 3), expect.closeTo(200, 3)])
  const file = scratchFile('holes.shp')
  expect((await call('export', { layer: 'collars', file })).crs).toContain('EPSG:2053')
  expect(gdalFeatures(file)[0].geometry.coordinates).toEqual([
    expect.closeTo(-20_000, 3),
    expect.closeTo(2_877_000, 3),
    1500,
  ])
})
