import { Layer, picking, project32, type UpdateParameters } from '@deck.gl/core'
import type { Texture } from '@luma.gl/core'
import { GPUVectorModel } from '@luma.gl/engine'
import { PATTERN_SIZE } from '../../src/drawing/patterns.ts'
import { FACE_LENGTH } from '../../src/drawing/scene/face-list.ts'
import type { Point3 } from '../../src/geometry/points.ts'
import { fragmentShader, rockUniforms, vertexShader } from './face-shaders.ts'
import { faceTexture, paletteTexture, patternTexture, type Palette } from './textures.ts'

interface FaceLayerProps {
  faces: Float32Array
  palette: Palette
  /** The grid's corner and cell, in the scene's space. */
  origin: Point3
  cell: Point3
}

type TextureName = 'faces' | 'palette' | 'patterns'

/** The model's faces, coloured and patterned by a palette, so that a new look needs no new faces. */
export class FaceLayer extends Layer<FaceLayerProps> {
  static override layerName = 'FaceLayer'
  declare state: { model: GPUVectorModel; textures: Map<TextureName, Texture> }

  override initializeState(): void {
    const shaders = this.getShaders({
      vs: vertexShader,
      fs: fragmentShader,
      modules: [project32, picking, rockUniforms],
    })
    const model = new GPUVectorModel(this.context.device, {
      ...shaders,
      id: this.id,
      topology: 'triangle-list',
      isInstanced: false,
    })
    this.setState({ model, textures: new Map() })
    this.bind('patterns', patternTexture(this.context.device))
  }

  private bind(name: TextureName, texture: Texture): void {
    const { model, textures } = this.state
    model.setBindings({ [name]: texture })
    textures.get(name)?.destroy()
    textures.set(name, texture)
  }

  override updateState({ props, oldProps, context }: UpdateParameters<this>): void {
    if (props.faces !== oldProps.faces) this.bind('faces', faceTexture(context.device, props.faces))
    if (props.palette !== oldProps.palette) this.bind('palette', paletteTexture(context.device, props.palette))
  }

  override draw(options: Parameters<Layer['draw']>[0]): void {
    const { faces, origin, cell, palette } = this.props
    // Patterns stay about the same size on the screen, changing by steps so that they do not crawl during a zoom.
    const patternSize = (1.2 * PATTERN_SIZE) / 2 ** (Math.round(2 * this.context.viewport.zoom) / 2)
    this.state.model.setVertexCount((6 * faces.length) / FACE_LENGTH)
    this.state.model.shaderInputs.setProps({ rock: { origin, cell, patternSize, measured: palette.stops ? 1 : 0 } })
    if (faces.length > 0) super.draw(options)
  }

  override finalizeState(context: Layer['context']): void {
    super.finalizeState(context)
    for (const texture of this.state.textures.values()) texture.destroy()
  }
}
