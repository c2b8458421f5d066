import { existsSync } from 'node:fs'
import { SIDE_FILES, splitName } from '../../common/file-kinds.ts'

/** Adds the files that lie beside a Shapefile or a raster and belong to it, as a GIS would. */
export function withSideFiles(paths: string[]): string[] {
  const sides = paths.flatMap((path) => {
    const [stem, extension] = splitName(path)
    return (SIDE_FILES.get(extension) ?? []).flatMap(
      (side) => [side, side.toUpperCase()].map((ending) => `${stem}.${ending}`).find(existsSync) ?? [],
    )
  })
  return [...new Set([...paths, ...sides])]
}
