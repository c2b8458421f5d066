// Where a table could have been read another way, says so.
import { LABEL_FIELDS } from '../boreholes/table-kinds.ts'
import { note, type Fix, type Note } from '../common/notes.ts'
import { isQualified } from '../formats/tables/columns.ts'
import { Reading } from '../formats/tables/reading.ts'
import { holdsNumbers, isAllZero, type TableColumn } from '../formats/tables/table.ts'
import { matchField } from '../formats/tables/vocabulary.ts'

type Advice = Note | false | undefined

function advise(code: string, text: string, when: string, input: Fix['input']): Note {
  return note(code, text, { fixes: [{ when, input }] })
}

function onAxes({ table, columns, options }: Reading): Advice {
  if (table.hasHeader || !('x' in columns)) return undefined
  const text = `It has no header, so its coordinates were taken ${options.axes === 'north-east' ? 'northing' : 'easting'} first.`
  return options.axes ? note('axes', text) : advise('axes', text, 'If they are northing first', { axes: 'north-east' })
}

function onElevation({ table, columns }: Reading, numbers: TableColumn[]): Advice {
  if (!('x' in columns || 'longitude' in columns) || 'top_level' in columns || 'subsea' in columns) return undefined
  if (columns.z === undefined)
    return (
      numbers.length > 0 &&
      advise('elevation', 'No column was taken as the elevation.', 'If one is', { map: { z: null } })
    )
  const taken = table.columns[columns.z]
  const text = `"${taken.header}" was taken as the elevation.`
  if (isAllZero(taken))
    return advise('elevation', `${text} It holds only zeros.`, 'If another is', { map: { z: null } })
  const rival = numbers.find((column) => matchField('z', column.name)?.doubtful === false && !isAllZero(column))
  if (rival) return advise('elevation', text, `If "${rival.header}" is`, { map: { z: rival.header } })
  return isQualified('z', taken) && advise('elevation', text, 'If another is', { map: { z: null } })
}

function onLog({ columns, layout }: Reading, numbers: TableColumn[]): Advice[] {
  const counter = numbers.find(({ name }) => !('stratum' in columns) && matchField('stratum', name)?.doubtful === false)
  return [
    counter &&
      advise('counter', `"${counter.header}" only counts the layers, so it is no stratum.`, 'If it is one', {
        map: { stratum: counter.header },
      }),
    !LABEL_FIELDS.some((label) => label in columns) &&
      advise('no-labels', 'No column was taken as stratum or lithology.', 'To name one', { map: { lithology: null } }),
    layout.properties.length === 0 &&
      numbers.length > 0 &&
      advise('unused-numbers', 'It has columns of numbers that are not used.', 'To take one as a measured property', {
        property: null,
      }),
  ]
}

function onCollars({ rowCount, repeats }: Reading, numbers: TableColumn[]): Advice[] {
  return [
    repeats > rowCount / 3 &&
      advise('kind', 'Its holes have several rows each.', 'If it is a log', {
        as: 'flat',
        map: { from: null, to: null, lithology: null },
      }),
    numbers.filter(({ name }) => /^top.|.top$/.test(name)).length > 1 &&
      advise('kind', 'Its other columns are not used.', 'If they are the depths of formation tops', { as: 'tops' }),
  ]
}

function onPicks({ table, columns }: Reading, numbers: TableColumn[]): Advice {
  const depth = numbers.find(({ name }) => matchField('depth', name))
  const level = table.columns[columns.z ?? -1]
  if (!depth || !level || level.name === 'z') return undefined
  return advise(
    'kind',
    `"${level.header}" was taken as the pick’s level.`,
    `If it is the collar’s, with "${depth.header}" below it`,
    { as: 'tops' },
  )
}

function onSamples(unused: TableColumn[]): Advice {
  const labels = unused.find(({ name }) => matchField('lithology', name) ?? matchField('stratum', name))
  return (
    labels &&
    advise('kind', `"${labels.header}" is not used.`, 'To take it as a log, in a second import', { as: 'intervals' })
  )
}

export function adviceOn(reading: Reading, unused: number[]): Note[] {
  const { table, layout } = reading
  // What an AGS heading holds is never in doubt.
  const others = table.layout ? [] : unused.map((at) => table.columns[at])
  const numbers = others.filter(holdsNumbers)
  return [
    onAxes(reading),
    onElevation(reading, numbers),
    ...(layout.kind === 'intervals' || layout.kind === 'flat' ? onLog(reading, numbers) : []),
    ...(layout.kind === 'collars' ? onCollars(reading, numbers) : []),
    layout.kind === 'picks' && onPicks(reading, numbers),
    layout.kind === 'other-logs' &&
      layout.logs?.some((at) => matchField('azimuth', table.columns[at].name)) &&
      advise(
        'kind',
        'Its angles were taken as those of structures in the core, so they bend no hole.',
        'If they are the holes’ own',
        { as: 'surveys' },
      ),
    layout.kind === 'samples' && onSamples(others),
  ].filter((advice) => typeof advice === 'object')
}
