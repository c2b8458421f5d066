// What oxlint cannot see, as it reads one file at a time: folders that import in a circle, and types that share a name.
import { globSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { remembered } from '../src/common/remembered.ts'

const sources = new Map(
  globSync('{src,renderer,electron}/**/*.{ts,tsx}').map((path) => [
    path.replaceAll('\\', '/'),
    readFileSync(path, 'utf8'),
  ]),
)

/** An import joins the two folders or files at which the paths part. Each link keeps one import as its example. */
function links(): Map<string, Map<string, string>> {
  const found = new Map<string, Map<string, string>>()
  for (const [path, text] of sources) {
    for (const [, target] of text.matchAll(/(?:from |import\()'(\.[^']*\.tsx?)'/g)) {
      const ends = [path, posix.join(posix.dirname(path), target)].map((end) => end.split('/'))
      const depth = 1 + ends[0].findIndex((part, at) => part !== ends[1][at])
      const [from, to] = ends.map((parts) => parts.slice(0, depth).join('/'))
      remembered(found, from, () => new Map()).set(to, `${path} imports ${ends[1].join('/')}`)
    }
  }
  return found
}

/** The shortest circle through each folder. */
function circles(): string[] {
  const all = links()
  const found = new Set<string>()
  for (const start of [...all.keys()].filter((name) => !sources.has(name))) {
    const routes = new Map<string, string[]>([[start, []]])
    search: for (const [from, route] of routes) {
      for (const [to, example] of all.get(from) ?? []) {
        if (to === start) {
          found.add(`Folders import in a circle:\n  ${[...route, example].sort().join('\n  ')}`)
          break search
        }
        if (!routes.has(to)) routes.set(to, [...route, example])
      }
    }
  }
  return [...found]
}

function namesakes(): string[] {
  const declared = [...sources].flatMap(([path, text]) =>
    Array.from(text.matchAll(/^export (?:interface|type|class) (\w+)/gm), ([, name]) => ({ name, path })),
  )
  return [...Map.groupBy(declared, ({ name }) => name)]
    .filter(([, places]) => places.length > 1)
    .map(([name, places]) => `${name} is exported by ${places.map(({ path }) => path).join(' and ')}`)
}

for (const problem of [...circles(), ...namesakes()]) {
  console.error(problem)
  process.exitCode = 1
}
