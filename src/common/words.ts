/** In lower case and without accents, parted at punctuation and at capitals. */
export function wordsOf(text: string): string[] {
  const plain = text
    .replace(/(\p{Ll}{2})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
  return (
    plain
      .replaceAll('ł', 'l')
      .replaceAll('ø', 'o')
      .replaceAll('ß', 'ss')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
}

/** What is left of a header or a label when case, accents, spaces and punctuation are set aside. */
export function plainKey(text: string): string {
  return wordsOf(text).join('')
}

/** As `plainKey`, but numbers stay apart, since layer 1.2 is not layer 12. */
export function looseKey(text: string): string {
  return plainKey(text.replace(/(?<=\d)\W+(?=\d)/g, 'x'))
}
