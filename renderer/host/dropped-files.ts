async function filesOf(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return []
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    // The desktop finds a project on disk by the very file that was dropped.
    return [/\.litho$/i.test(file.name) ? file : new File([file], entry.fullPath.slice(1), file)]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const files: File[] = []
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return files
    files.push(...(await Promise.all(batch.map(filesOf))).flat())
  }
}

/** A dropped folder stands for the files in it, each named by its path. Call it during the drop event. */
export async function droppedFiles(transfer: DataTransfer | null): Promise<File[]> {
  const dropped = Array.from(transfer?.items ?? [], async (item) => {
    const entry = item.webkitGetAsEntry()
    return entry?.isDirectory ? filesOf(entry) : (item.getAsFile() ?? [])
  })
  return (await Promise.all(dropped)).flat()
}
