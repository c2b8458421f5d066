// IFC 4.3 in its STEP form. Lengths are metres from a local origin, which the map conversion ties to the CRS.
import { createHash } from 'node:crypto'
import { range } from 'd3-array'
import { remembered } from '../../common/remembered.ts'
import { metresIn } from '../../common/units.ts'
import { channelsOf } from '../../drawing/legend/palette.ts'
import type { Point2, Point3 } from '../../geometry/points.ts'
import { meshVolume, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { GroundHole, GroundUnit, Solid, SolidLayer } from '../../layers/ground.ts'
import { SYNTHETIC_NOTE, tidyCoordinate, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { localOrigin } from '../mesh.ts'

const GUID_DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$'
/** In metres: wide enough to be seen, and no hole's true size. */
const HOLE_RADIUS = 0.15

/** Everything but plain ASCII is escaped, so no text can end its string. */
function text(words: string): string {
  const escape = (run: string): string =>
    `\\X2\\${Buffer.from(run, 'utf16le').swap16().toString('hex').toUpperCase()}\\X0\\`
  return `'${words
    .slice(0, 255)
    .replace(/\p{Cc}/gu, ' ')
    .replace(/['\\]/g, '$&$&')
    .replace(/[^ -~]+/g, escape)}'`
}

function real(value: number): string {
  const [digits, power] = String(value).split('e')
  return `${digits}${digits.includes('.') ? '' : '.'}${power ? `E${power}` : ''}`
}

function list(items: (string | number)[]): string {
  return `(${items.join(',')})`
}

class IfcModel {
  readonly lines: string[] = []
  readonly #job: string
  readonly #origin: Point2
  readonly #metres: number
  readonly #styles = new Map<string, string>()
  readonly #axes: string
  readonly #context: string
  readonly #body: string

  constructor(job: string, origin: Point2, metres: number) {
    this.#job = job
    this.#origin = origin
    this.#metres = metres
    this.#axes = this.add('IfcAxis2Placement3D', this.add('IfcCartesianPoint', '(0.,0.,0.)'), '$,$')
    this.#context = this.add('IfcGeometricRepresentationContext', "$,'Model',3,1.E-5", this.#axes, '$')
    this.#body = this.add(
      'IfcGeometricRepresentationSubContext',
      "'Body','Model',*,*,*,*",
      this.#context,
      '$,.MODEL_VIEW.,$',
    )
  }

  add(entity: string, ...attributes: string[]): string {
    const id = `#${this.lines.length + 1}`
    this.lines.push(`${id}=${entity.toUpperCase()}(${attributes.join(',')});\n`)
    return id
  }

  /** The id comes from the job and `key`, so that a model issued again replaces its forerunner's parts. */
  rooted(entity: string, key: string, ...attributes: string[]): string {
    const hash = createHash('sha256').update(`${this.#job}\0${entity}\0${key}`).digest()
    const guid = range(22).map((at) => GUID_DIGITS[hash[at] % (at === 0 ? 4 : 64)])
    return this.add(entity, `'${guid.join('')}'`, '$', ...attributes)
  }

  project(description: string, { crs, unit }: ExportSetting): string {
    const units = ['LENGTHUNIT.,$,.METRE', 'AREAUNIT.,$,.SQUARE_METRE', 'VOLUMEUNIT.,$,.CUBIC_METRE'].map((kind) =>
      this.add('IfcSIUnit', `*,.${kind}.`),
    )
    const mapUnit =
      this.#metres === 1
        ? units[0]
        : this.add(
            'IfcConversionBasedUnit',
            this.add('IfcDimensionalExponents', '1,0,0,0,0,0,0'),
            '.LENGTHUNIT.',
            text(unit === 'ft' ? 'foot' : 'US survey foot'),
            this.add('IfcMeasureWithUnit', `IFCLENGTHMEASURE(${real(this.#metres)})`, units[0]),
          )
    const heights = crs?.vertical ? text(crs.vertical.code ?? crs.vertical.name) : '$'
    const name = crs?.code ?? (crs ? 'WKT' : 'Local grid')
    const target = this.add('IfcProjectedCRS', text(name), text(crs?.name ?? name), '$', heights, '$,$', mapUnit)
    if (name === 'WKT' && crs) this.add('IfcWellKnownText', `'${crs.wkt.replace(/['\\]|[^ -~]/g, '_')}'`, target)
    this.add('IfcMapConversion', this.#context, target, ...this.#origin.map(real), '0.,1.,0.', real(1 / this.#metres))
    const assignment = this.add('IfcUnitAssignment', list(units))
    return this.rooted('IfcProject', '', text(this.#job), text(description), '$,$,$', list([this.#context]), assignment)
  }

  product(entity: string, key: string, name: string, description: string | null, shape = '$', rest = '$'): string {
    const placement = this.add('IfcLocalPlacement', '$', this.#axes)
    return this.rooted(entity, key, text(name), description ? text(description) : '$', '$', placement, shape, rest)
  }

  aggregate(key: string, whole: string, parts: string[]): void {
    if (parts.length > 0) this.rooted('IfcRelAggregates', key, '$,$', whole, list(parts))
  }

  stratum({ name, mesh, colour, properties }: Solid): string {
    const shape = this.#shape('Tessellation', this.#faces(mesh), { name, colour })
    const stratum = this.product('IfcGeotechnicalStratum', name, name, null, shape, '$,.SOLID.')
    const volume = this.add(
      'IfcQuantityVolume',
      "'Volume',$,$",
      real(Math.round(meshVolume(mesh) * this.#metres ** 3)),
      '$',
    )
    const sets = Object.entries(properties).filter(([, values]) => values.length > 0)
    const definitions = [
      this.rooted('IfcElementQuantity', name, "'Qto_VolumetricStratumBaseQuantities',$,$", list([volume])),
      ...sets.map(([set, values]) => {
        const singles = values.map(([key, value]) => {
          const typed = typeof value === 'number' ? `IFCREAL(${real(value)})` : `IFCTEXT(${text(value)})`
          return this.add('IfcPropertySingleValue', text(key), '$', typed, '$')
        })
        return this.rooted('IfcPropertySet', `${name}\0${set}`, text(set), '$', list(singles))
      }),
    ]
    definitions.forEach((definition, at) =>
      this.rooted('IfcRelDefinesByProperties', `${name}\0${at}`, '$,$', list([stratum]), definition),
    )
    return stratum
  }

  borehole({ id, beds }: GroundHole, units: GroundUnit[]): string {
    const hole = this.product('IfcBorehole', id, id, null)
    const parts = beds.flatMap(({ unit, lithology, description, ends }, at) => {
      const [top, base] = ends.map((end) => this.#place(end))
      if (top === base) return []
      const axis = this.add('IfcPolyline', list([top, base].map((end) => this.add('IfcCartesianPoint', end))))
      const rod = this.add('IfcSweptDiskSolid', axis, real(HOLE_RADIUS), '$,$,$')
      const shape = this.#shape(
        'AdvancedSweptSolid',
        rod,
        units.find(({ name }) => name === unit),
      )
      return this.product(
        'IfcGeotechnicalStratum',
        `${id}\0${at}`,
        unit ?? 'Not classed',
        description ?? lithology,
        shape,
        '$,.SOLID.',
      )
    })
    this.aggregate(`hole ${id}`, hole, parts)
    return hole
  }

  #place([x, y, z]: Point3 | Float64Array): string {
    return list(
      [x - this.#origin[0], y - this.#origin[1], z].map((value) => real(tidyCoordinate(value * this.#metres))),
    )
  }

  #faces({ points, triangles }: TriangleMesh): string {
    const places = range(0, points.length, 3).map((at) => this.#place(points.subarray(at, at + 3)))
    const faces = range(0, triangles.length, 3).map(
      (at) => `(${triangles[at] + 1},${triangles[at + 1] + 1},${triangles[at + 2] + 1})`,
    )
    return this.add(
      'IfcTriangulatedFaceSet',
      this.add('IfcCartesianPointList3D', list(places), '$'),
      '$,.T.',
      list(faces),
      '$',
    )
  }

  #shape(type: string, item: string, unit?: GroundUnit): string {
    if (unit) {
      const style = remembered(this.#styles, unit.name, () => {
        const colour = this.add(
          'IfcColourRgb',
          '$',
          ...channelsOf(unit.colour).map((channel) => real(tidyCoordinate(channel / 255))),
        )
        return this.add(
          'IfcSurfaceStyle',
          text(unit.name),
          '.BOTH.',
          list([this.add('IfcSurfaceStyleShading', colour, '0.')]),
        )
      })
      this.add('IfcStyledItem', item, list([style]), '$')
    }
    const representation = this.add('IfcShapeRepresentation', this.#body, "'Body'", text(type), list([item]))
    return this.add('IfcProductDefinitionShape', '$,$', list([representation]))
  }
}

function* writeIfc({ job, about, solids, logs }: SolidLayer, setting: ExportSetting): Chunks {
  const model = new IfcModel(job, localOrigin(solids.map(({ mesh }) => mesh)), metresIn(setting.unit))
  const site = model.product('IfcSite', '', job, null, '$', '$,.ELEMENT.,$,$,$,$,$')
  model.aggregate('project', model.project(setting.synthetic ? SYNTHETIC_NOTE : 'Ground model', setting), [site])
  const ground = model.product('IfcGeomodel', '', 'Ground model', about)
  const strata = solids.map((solid, at) => {
    setting.progress(at / solids.length)
    return model.stratum(solid)
  })
  model.aggregate('ground', ground, strata)
  const holes = logs.holes.map((hole) => model.borehole(hole, logs.units))
  model.rooted('IfcRelContainedInSpatialStructure', '', '$,$', list([ground, ...holes]), site)
  const made = new Date().toISOString().slice(0, 19)
  yield `ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION(('ViewDefinition [ReferenceView]'),'2;1');\n`
  yield `FILE_NAME(${text(job)},'${made}',(''),(''),'Lithoscope','Lithoscope','');\nFILE_SCHEMA(('IFC4X3_ADD2'));\nENDSEC;\nDATA;\n`
  for (let at = 0; at < model.lines.length; at += 1000) yield model.lines.slice(at, at + 1000).join('')
  yield 'ENDSEC;\nEND-ISO-10303-21;\n'
}

export const writers: Writers = { solids: writeIfc }
