import { ColorUtils, Document, NodeIO } from '@gltf-transform/core'
import { metresIn } from '../../common/units.ts'
import { crsLabel } from '../../layers/crs.ts'
import type { SolidLayer } from '../../layers/ground.ts'
import { captionOf, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { localOrigin } from '../mesh.ts'

/** glTF has 32-bit metres with y up, so positions are from an origin that the scene's extras give. */
async function writeGlb({ solids, about }: SolidLayer, setting: ExportSetting): Promise<Chunks> {
  const origin = localOrigin(solids.map(({ mesh }) => mesh))
  const metres = metresIn(setting.unit)
  const document = new Document()
  const buffer = document.createBuffer()
  const extras = { about, crs: setting.crs && crsLabel(setting.crs), origin, axes: 'x east, y up, z south' }
  const scene = document.createScene(captionOf(setting)).setExtras(extras)
  for (const { name, colour, mesh, properties } of solids) {
    const { points, triangles } = mesh
    const positions = new Float32Array(points.length)
    for (let at = 0; at < points.length; at += 3) {
      positions[at] = metres * (points[at] - origin[0])
      positions[at + 1] = metres * points[at + 2]
      positions[at + 2] = metres * (origin[1] - points[at + 1])
    }
    const material = document
      .createMaterial(name)
      .setBaseColorFactor(ColorUtils.hexToFactor(Number.parseInt(colour.slice(1), 16), [0, 0, 0, 1]))
      .setMetallicFactor(0)
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', document.createAccessor().setType('VEC3').setArray(positions).setBuffer(buffer))
      .setIndices(document.createAccessor().setArray(new Uint32Array(triangles)).setBuffer(buffer))
      .setMaterial(material)
    const node = document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive))
    scene.addChild(node.setExtras(Object.fromEntries(Object.values(properties).flat())))
  }
  document.getRoot().setDefaultScene(scene)
  return [await new NodeIO().writeBinary(document)]
}

export const writers: Writers = { solids: writeGlb }
