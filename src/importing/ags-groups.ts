// Every group of an AGS file is kept as it was written, whatever else is made of it.
import { plainKey } from '../common/words.ts'
import { uniqueNamer } from '../formats/writers/names.ts'
import type { GroupContent } from '../project/boreholes.ts'
import { selectRows } from '../project/data-tables.ts'
import { Project } from '../project/project.ts'
import { compare, type Changes } from './changes.ts'
import type { ImportInput } from './options.ts'
import type { FoundTable } from './tables.ts'

/** The rows of the holes that only the older has, under the newer's headings. */
function rowsLacking(older: GroupContent, newer: GroupContent): GroupContent['rows'] {
  const [was, is] = [older, newer].map(({ headings }) =>
    headings.findIndex((heading) => /^(LOCA|HOLE)_ID$/.test(heading)),
  )
  const holes = new Set(newer.rows.map((cells) => cells[is]))
  const lacking = was < 0 || is < 0 ? [] : older.rows.filter((cells) => !holes.has(cells[was]))
  return lacking.map((cells) => newer.headings.map((heading) => cells[older.headings.indexOf(heading)] ?? ''))
}

export function reviseAgsGroups(
  project: Project,
  entries: FoundTable[],
  { sheet, removeMissing }: ImportInput,
): Changes {
  const taken = entries.filter(({ layout, corrected }) => layout ?? !corrected)
  const files = new Map(taken.flatMap(({ table: { file, groups } }) => (groups ? [[file, groups] as const] : [])))
  const identity = ({ file, name }: { file: string; name: string }): string => `${name}\n${file}`
  const stored = new Map(selectRows(project, 'ags_groups', ['file', files.keys()]).map((row) => [identity(row), row]))
  const incoming = [...files].flatMap(([file, groups]) => {
    const freeName = uniqueNamer()
    const wanted = groups.filter(
      ({ name, rows }) =>
        rows.length > 0 && (sheet.length === 0 || sheet.some((one) => plainKey(one) === plainKey(name))),
    )
    return wanted.map(({ name: written, headings, units, rows }) => {
      const [name, content] = [freeName(written), { headings, units, rows: rows.map(({ cells }) => cells) }]
      const old = removeMissing ? undefined : stored.get(identity({ file, name }))
      if (old) content.rows = content.rows.concat(rowsLacking(JSON.parse(old.content) as GroupContent, content))
      return { file, name, content: JSON.stringify(content) }
    })
  })
  return compare(
    'ags_groups',
    incoming.flatMap((group) => stored.get(identity(group)) ?? []),
    incoming,
    identity,
  )
}
