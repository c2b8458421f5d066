import type { Fix } from '../common/notes.ts'
import type { Reading } from '../formats/tables/reading.ts'
import { planDistance, type Point2 } from '../geometry/points.ts'
import { degreesOutside, WGS84, type Crs } from '../layers/crs.ts'

export const NORTHING_FIRST: Fix = { when: 'If they are', input: { axes: 'north-east' } }
const EITHER_WAY: Fix[] = [NORTHING_FIRST, { when: 'If they are right', input: { axes: 'east-north' } }]
/** In the project's unit. Nearer than the first to the other data needs no swap, and nearer than the second no note. */
export const [NEAR, SAME_REGION] = [10_000, 50_000]

/** Where the register puts the northing first, as in Poland and China, surveyors call it X. */
function remarkOnAxisNames(reading: Reading, { wkt, name }: Crs): void {
  const isNorthingFirst = /AXIS\["[^"]*",NORTH\],AXIS\["[^"]*",EAST\]/.test(wkt)
  if (isNorthingFirst && !reading.table.crs && reading.table.columns[reading.columns.x ?? -1]?.name === 'x')
    reading.remark('axes', `X was taken as the easting, but in ${name} it is often the northing.`, {
      ...NORTHING_FIRST,
      when: 'If it is',
    })
}

/** Notices swapped axes: by where the project's other data lies or, with none, by where its CRS is meant for. */
export async function checkAxes(
  reading: Reading,
  [here, swapped]: Point2[],
  crs: Crs | null,
  others?: Point2,
): Promise<void> {
  const mayBeSwapped = reading.options.axes === undefined
  if (others) {
    const away = (point: Point2): number => planDistance(point, others)
    if (mayBeSwapped && !(away(here) < NEAR) && !(away(here) < 20 * away(swapped)) && Number.isFinite(away(swapped))) {
      reading.refuse(
        'swapped-axes',
        `its x and y seem to be swapped: only the other way round do they lie near the rest of the data.`,
        ...EITHER_WAY,
      )
    }
    if (away(here) < SAME_REGION) return
  }
  if (!crs?.area || crs.proj4 === null) return
  const { pointTransform } = await import('../formats/crs/transform.ts')
  // A datum shift is far too small to matter here, and some datums have none.
  const toDegrees = pointTransform({ ...crs, datum: WGS84.datum, shifts: WGS84.shifts }, WGS84)
  const isInside = (point: Point2): boolean =>
    degreesOutside(crs.area as NonNullable<Crs['area']>, ...toDegrees(...point)) < 1
  if (isInside(here)) {
    if (mayBeSwapped && isInside(swapped)) remarkOnAxisNames(reading, crs)
    return
  }
  if (mayBeSwapped && isInside(swapped))
    reading.refuse(
      'swapped-axes',
      `its x and y seem to be swapped: only the other way round do they lie where ${crs.name} is used.`,
      ...EITHER_WAY,
    )
  reading.remark('outside-crs', `The positions lie outside the area where ${crs.name} is used.`, {
    when: 'If they are in another CRS',
    input: { crs: null },
  })
}
