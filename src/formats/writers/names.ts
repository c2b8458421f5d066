import type { Column } from '../../layers/layer.ts'

/** Cuts text to so many bytes of UTF-8, between characters. */
export function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read)
}

/** Hands out names that differ from each other and from `reserved` in more than letter case. */
export function uniqueNamer(reserved: string[] = [], mostBytes = 200): (wish: string) => string {
  const taken = new Set(reserved.map((name) => name.toLowerCase()))
  return (wish) => {
    for (let number = 1; ; number++) {
      const suffix = number > 1 || wish === '' ? `_${number}` : ''
      const name = cutToBytes(wish.replace(/\p{Cc}/gu, ' '), mostBytes - suffix.length) + suffix
      if (!taken.has(name.toLowerCase())) {
        taken.add(name.toLowerCase())
        return name
      }
    }
  }
}

export function distinctColumns(columns: Column[], reserved?: string[], mostBytes?: number): Column[] {
  const freeName = uniqueNamer(reserved, mostBytes)
  return columns.map((column) => ({ ...column, name: freeName(column.name) }))
}
