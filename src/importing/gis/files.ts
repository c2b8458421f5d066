import { note, UserError, type Note } from '../../common/notes.ts'
import type { Progress } from '../../common/progress.ts'
import { METRES_PER, type LengthUnit } from '../../common/units.ts'
import { GdalError, withGdal } from '../../formats/gdal.ts'
import { bundlesOf } from '../../formats/maps/bundles.ts'
import type { NamedBytes } from '../../common/file-kinds.ts'
import { uniqueNamer } from '../../formats/writers/names.ts'
import { layerExtent, type RasterLayer } from '../../layers/layer.ts'
import { USES, usesOf, type LayerUse } from '../../layers/uses.ts'
import {
  listMapLayers,
  readBoundaryOrigin,
  readDataExtent,
  summaryOf,
  writeMapLayer,
  type MapLayerSummary,
} from '../../project/map-layers.ts'
import type { Project } from '../../project/project.ts'
import { isSameSite, readSite, updateSite, type Site } from '../../project/site.ts'
import { siteNotes } from '../site.ts'
import { recogniseTerrain } from '../terrain.ts'
import { isNearSite, type Placement } from './placement.ts'
import { readFile, type NamedLayer } from './read-file.ts'
import { applyUse } from './use-layer.ts'

export interface GisImportOptions {
  /** As it will be once the tables of the same import are saved. */
  site: Site
  /** The tables that were read, some of which may be layers of these files. */
  taken: Set<string>
  crs?: Placement['given']
  axes?: Placement['axes']
  units?: LengthUnit
  verticalUnits?: LengthUnit
  use?: LayerUse
  /** Passes over a file that no setting could make readable, as a dropped folder may well hold some. */
  isLenient: boolean
  stratum?: string
}

export interface GisImport {
  layers: MapLayerSummary[]
  /** In the project's coordinates. */
  read: NamedLayer[]
  notes: Note[]
  skipped: { file: string; reason: Note }[]
  /** Call it inside an edit, after the tables are saved. It returns more notes. */
  save(): Note[]
}

function explained({ message }: GdalError): string {
  const codec = /missing codec (\w+)/.exec(message)?.[1]
  return codec
    ? `its ${codec} compression cannot be read. Save it with DEFLATE or LZW.`
    : `it is damaged, or is not what its name says (${message}).`
}

/** A revised layer keeps its role, unless the user gives it another. */
function saveLayers(project: Project, layers: NamedLayer[], use: LayerUse | undefined): Note[] {
  const known = new Map(listMapLayers(project).map((summary) => [summary.name, summary]))
  const fresh: { name: string; layer: RasterLayer }[] = []
  const notes: Note[] = []
  for (const { name, layer } of layers) {
    const old = known.get(name)
    const role = old?.kind === 'terrain' ? 'terrain' : old?.isBackdrop ? 'backdrop' : undefined
    writeMapLayer(project, name, layer, layer.kind === 'raster' ? role : undefined)
    if (use || layer.kind !== 'raster') continue
    if (role) notes.push(...applyUse(project, [name], role, {}))
    else fresh.push({ name, layer })
  }
  const origin = readBoundaryOrigin(project)
  if (use !== 'boundary' && origin && layers.some(({ name }) => origin.layers.includes(name))) {
    const left = listMapLayers(project).filter(({ name }) => origin.layers.includes(name))
    notes.push(
      ...applyUse(
        project,
        left.map(({ name }) => name),
        'boundary',
        origin,
      ),
    )
  }
  return [...notes, ...recogniseTerrain(project, fresh)]
}

export async function readGisFiles(
  files: NamedBytes[],
  { site, taken, crs, axes, units, verticalUnits, use, stratum, isLenient }: GisImportOptions,
  { project, progress }: { project: Project; progress: Progress },
): Promise<GisImport> {
  const notes: Note[] = []
  const skipped: GisImport['skipped'] = []
  const passOver = (file: string, error: UserError): [] => {
    if (!isLenient || error.note.fixes.length > 0) throw error
    skipped.push({ file, reason: error.note })
    return []
  }
  const bundles = bundlesOf(files, notes, passOver)
  const [extent, known] = project.read(() => [readDataExtent(project), listMapLayers(project)] as const)
  const isEmpty = taken.size === 0 && !extent && known.length === 0
  const freeName = uniqueNamer()
  const [layers, settled] = await withGdal((gdal) => {
    const placement: Placement = { gdal, site, isEmpty, extent, given: crs, axes, units, notes }
    const read = bundles.flatMap((bundle, at) => {
      progress(at / bundles.length, `Reading ${bundle.name}`)
      try {
        return readFile({
          placement,
          bundle,
          levelMetres: verticalUnits && METRES_PER[verticalUnits],
          asValues: use === 'terrain' || use === 'guide',
          taken,
        })
      } catch (error) {
        if (!(error instanceof UserError)) throw error
        const cause = error instanceof GdalError ? explained(error) : error.message
        const details = { ...error.note, values: { file: bundle.name } }
        return passOver(
          bundle.name,
          new UserError(error.note.code, `${bundle.name} cannot be imported: ${cause}`, details),
        )
      }
    })
    const far = read.filter(({ layer }) => !isNearSite(placement, layerExtent(layer)))
    notes.push(
      ...far.map(({ name }) => note('far-off', `${name} lies far from the holes. Check its CRS and axis order.`)),
    )
    return [read.map(({ name, layer }) => ({ name: freeName(name), layer })), placement.site] as const
  })
  notes.push(
    ...layers
      .filter(({ name }) => known.some((old) => old.name === name))
      .map(({ name }) => note('layer-replaced', `${name} replaces the layer of that name.`)),
  )
  const summaries = layers.map(({ name, layer }) => summaryOf(name, layer))
  const suited = summaries.filter(({ kind }) => use && usesOf(kind).includes(use)).map(({ name }) => name)
  if (use && suited.length === 0)
    throw new UserError('unsuited-layer', `Nothing in these files can be used as ${USES[use].title}.`)
  return {
    layers: summaries,
    read: layers,
    skipped,
    notes: [...siteNotes(site, settled), ...notes],
    save() {
      if (!isSameSite(readSite(project), site))
        throw new UserError('project-changed', 'The CRS changed during the import. Nothing was imported; try again.')
      if (settled !== site) updateSite(project, settled)
      return [
        ...saveLayers(project, layers, use),
        ...(use ? applyUse(project, suited, use, { verticalUnits, stratum }) : []),
      ]
    },
  }
}
