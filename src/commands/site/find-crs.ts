import { textTable } from '../../common/text.ts'
import { searchCrs, type CrsMatch } from '../../formats/crs/register.ts'

const REGION_WIDTH = 60

export async function run({ words }: { words: string[] }): Promise<{ matches: CrsMatch[] }> {
  return { matches: await searchCrs(words.join(' ')) }
}

export function describe({ matches }: { matches: CrsMatch[] }): string {
  if (matches.length === 0) return 'No CRS matches. Try fewer words, or the name of the country.'
  const rows = matches.map(({ code, name, region }) => [code, name, region.slice(0, REGION_WIDTH)])
  return textTable([['Code', 'Name', 'Region'], ...rows])
}
