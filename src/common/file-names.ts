/** The shortest names that tell files apart. Those of one folder and stem, as a Shapefile's parts, stay alike. */
export function distinctNames(paths: string[]): string[] {
  const files = paths.map((path) => {
    const folders = path.split(/[\\/]/)
    const [, stem, extension] = /^(.*?)(\.[^.]*|)$/s.exec(folders.pop() ?? '') ?? []
    return { folders, stem, extension }
  })
  const namesakes = Map.groupBy(files, ({ stem }) => stem.toLowerCase())
  const counts = new Map<string, number>()
  return files.map(({ folders, stem, extension }) => {
    const others = namesakes.get(stem.toLowerCase()) ?? []
    const placesBy = (depth: number): number =>
      new Set(others.map((other) => other.folders.slice(-depth).join('/'))).size
    let depth = 1
    while (placesBy(depth) < placesBy(Infinity)) depth++
    const start = [...(placesBy(depth) > 1 ? folders.slice(-depth) : []), stem].join('/')
    const count = 1 + (counts.get(start + extension) ?? 0)
    counts.set(start + extension, count)
    return count > 1 ? `${start} (${count})${extension}` : start + extension
  })
}

/** A title as the stem of a file's name. */
export function fileStem(title: string): string {
  return (
    title
      .replace(/[^\p{L}\d]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60) || 'untitled'
  )
}

/** Without its folders and its extension. */
export function bareName(path: string): string {
  return path.replace(/^.*\/|\.\w+$/g, '')
}
