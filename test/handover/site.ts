import { scratchProject } from '../support/scratch.ts'

export const [X, Y] = [452_000, 320_000]
export const ODD = `It's "Łódź" \\ sand`

export const fileOf = (name: string, text: string) => ({ name, bytes: Buffer.from(text) })
export const onSite = (...xy: number[]) => xy.map((value, at) => value + (at % 2 ? Y : X))

/** Flat ground at 50, fill down to 47, then sand on rock whose top falls from 40 by 1 in 50 to the east. */
export function planeLogs(bumpAt = (_id: string) => 0) {
  const holes = Array.from({ length: 25 }, (_, at) => [`H${at}`, 50 * (at % 5), 50 * Math.floor(at / 5)] as const)
  const logs = holes.flatMap(([id, x]) => {
    const rock = 10 + x / 50 + bumpAt(id)
    return [`${id},0,3,Fill`, `${id},3,${rock},"${ODD.replaceAll('"', '""')}"`, `${id},${rock},30,Rock`]
  })
  return [
    fileOf('collars.csv', ['hole_id,x,y,z', ...holes.map(([id, x, y]) => `${id},${X + x},${Y + y},50`)].join('\n')),
    fileOf('logs.csv', ['hole_id,from,to,stratum', ...logs].join('\n')),
  ]
}

export const rough = (id: string) => Math.round(15 * Math.sin(2.4 * Number(id.slice(1)) ** 2)) / 10

export async function planeSite(bumpAt?: (id: string) => number) {
  const site = await scratchProject()
  await site.call('import', { files: planeLogs(bumpAt), crs: 'EPSG:27700' })
  await site.call('model', {}, 1)
  return site
}
