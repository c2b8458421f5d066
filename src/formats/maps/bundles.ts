import { unzipSync } from 'fflate'
import { MEGABYTE } from '../../common/file-limits.ts'
import { note, UserError, type Note } from '../../common/notes.ts'
import { someOf } from '../../common/text.ts'
import { DRIVERS, isSideFile, SIDE_FILES, splitName, type NamedBytes, type Driver } from '../../common/file-kinds.ts'

const MOST_UNPACKED_MEGABYTES = 1024

/** A GIS file with the files that go with it. */
export interface Bundle extends NamedBytes {
  driver: Driver
  /** By extension. */
  sides: Map<string, Uint8Array>
}

function unzip({ name, bytes }: NamedBytes, notes: Note[]): NamedBytes[] {
  const isWanted = (path: string): boolean => !/(^|\/)(__MACOSX\/|\.[^./])/.test(path) && !path.endsWith('/')
  const isMap = (path: string): boolean => DRIVERS.has(splitName(path)[1]) || isSideFile(path)
  try {
    const entries: { name: string; originalSize: number }[] = []
    unzipSync(bytes, { filter: (entry) => isWanted(entry.name) && entries.push(entry) < 0 })
    const maps = entries.filter((entry) => isMap(entry.name))
    if (maps.length === 0)
      throw new UserError('not-gis', `${name} holds no GIS file. Unpack it, and import the files in it.`)
    if (maps.reduce((sum, entry) => sum + entry.originalSize, 0) > MOST_UNPACKED_MEGABYTES * MEGABYTE) {
      throw new UserError(
        'too-large',
        `${name} unpacks to more than the limit of ${MOST_UNPACKED_MEGABYTES} MB. Cut it down to the site.`,
      )
    }
    const others = entries.filter((entry) => !isMap(entry.name)).map((entry) => entry.name)
    if (others.length > 0)
      notes.push(note('not-gis', `Only GIS files are read from ${name}, so not ${someOf(others, 5)}.`))
    const unpacked = unzipSync(bytes, { filter: (entry) => isWanted(entry.name) && isMap(entry.name) })
    return Object.entries(unpacked).map(([path, content]) => ({ name: `${name}/${path}`, bytes: content }))
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError('damaged-file', `${name} is damaged, or is no zip file.`, { cause: error })
  }
}

/** `refuse` is told of each file that cannot be used, and may throw. */
export function bundlesOf(
  given: NamedBytes[],
  notes: Note[],
  refuse: (file: string, error: UserError) => [],
): Bundle[] {
  const files = given.flatMap((file) => {
    try {
      return splitName(file.name)[1] === 'zip' ? unzip(file, notes) : file
    } catch (error) {
      return refuse(file.name, error as UserError)
    }
  })
  const byName = new Map(files.map((file) => [file.name.toLowerCase(), file.bytes]))
  const bundles = files.flatMap((file): Bundle[] => {
    const [stem, extension] = splitName(file.name)
    const driver = DRIVERS.get(extension)
    const sides = new Map<string, Uint8Array>()
    for (const side of SIDE_FILES.get(extension) ?? []) {
      const bytes = byName.get(`${stem}.${side}`.toLowerCase())
      if (bytes) sides.set(side, bytes)
    }
    if (extension === 'shp' && !sides.has('dbf')) {
      return refuse(
        file.name,
        new UserError(
          'missing-file',
          `${file.name} is only part of a Shapefile. Give its .dbf, .shx and .prj with it, or a zip of them all.`,
        ),
      )
    }
    return driver ? [{ ...file, driver, sides }] : []
  })
  const stems = new Set(bundles.map(({ name }) => splitName(name.toLowerCase())[0]))
  for (const { name } of given) {
    if (!/\.(dbf|shx|prj)$/i.test(name) || stems.has(splitName(name.toLowerCase())[0])) continue
    const fixes = /prj$/i.test(name) ? [{ when: 'To give the CRS of other files', input: { crs: null } }] : []
    refuse(
      name,
      new UserError('stray-file', `${name} goes with a file of the same name, such as a .shp, which was not given.`, {
        fixes,
      }),
    )
  }
  return bundles
}
