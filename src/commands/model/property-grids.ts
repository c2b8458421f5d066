import { counted } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { readPointTable } from '../../formats/tables/points.ts'
import type { Point2, Points } from '../../geometry/points.ts'
import { extentAround, longerSide, overlapOf, widened } from '../../geometry/extent.ts'
import { readHoles } from '../../project/boreholes.ts'
import { deletePropertyGrid, writePropertyGrid } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import type { Handler } from '../command.ts'
import type { GridInput } from './commands.ts'

function assertOverSite(project: Project, name: string, { x, y }: Points): void {
  const site = extentAround(readHoles(project).map(({ path }): Point2 => [path.collar[0], path.collar[1]]))
  const grid = extentAround(Array.from(x, (_, node): Point2 => [x[node], y[node]]))
  if (!site || !grid || overlapOf(widened(site, longerSide(site)), grid)) return
  throw new UserError(
    'far-from-site',
    `${name} lies far from every hole. Its x must be easting and its y northing, in the project's CRS.`,
  )
}

export const add: Handler<GridInput, { properties: { property: string; nodes: number }[] }> = {
  async run({ file, property, encoding, decimal, noData }, { project }) {
    const table = await readPointTable(file, { encoding, decimal })
    if (property !== undefined && table.values.size > 1) {
      throw new UserError(
        'several-properties',
        `${file.name} has several columns of values, which take their names from its header, so no property can be named.`,
      )
    }
    const grids = [...table.values].flatMap(([header, values]) => {
      const kept = new Uint32Array(values.keys()).filter(
        (node) => !Number.isNaN(values[node]) && values[node] !== noData,
      )
      const [x, y, z, value] = [table.x, table.y, table.z, values].map((all) =>
        Float64Array.from(kept, (node) => all[node]),
      )
      return kept.length > 0 ? [{ property: property ?? header, nodes: { x, y, z, value } }] : []
    })
    if (grids.length === 0)
      throw new UserError('no-values', `${file.name} needs a column of numbers besides x, y and z.`)
    assertOverSite(project, file.name, table)
    project.edit(`import ${file.name}`, () =>
      grids.forEach((grid) => writePropertyGrid(project, grid.property, grid.nodes)),
    )
    return { properties: grids.map((grid) => ({ property: grid.property, nodes: grid.nodes.x.length })) }
  },
  describe: ({ properties }) =>
    properties.map(({ property, nodes }) => `${property}: ${counted(nodes, 'node')}.`).join('\n'),
}

export const remove: Handler<{ property: string }, { property: string }> = {
  run({ property }, { project }) {
    project.edit(`delete the grid of ${property}`, () => {
      if (!deletePropertyGrid(project, property))
        throw new UserError('no-such-grid', `There is no grid of "${property}".`)
    })
    return { property }
  },
  describe: ({ property }) => `Deleted the grid of ${property}.`,
}
