// MapLibre knows only Web Mercator. It is handed offsets from a nearby origin as if they were metres around (0°, 0°),
// where that projection is a plain square grid, so the project's own coordinates are drawn without distortion.
import 'maplibre-gl/dist/maplibre-gl.css'
import { MapLibreOverlay } from '@deck.gl/maplibre'
import { Map as MapLibre, MercatorCoordinate, setWorkerUrl, type MapMouseEvent } from 'maplibre-gl'
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url'
import type { Point2 } from '../../src/geometry/points.ts'
import type { Theme } from '../state/theme.ts'
import { painterOf, type Painter } from './deck-layers.ts'
import { extentShown, toGround, type Camera, type Frame } from '../../src/drawing/map/frame.ts'
import type { LoadedLayer } from './shown-layers.ts'

setWorkerUrl(workerUrl)

const WORLD = 2 * Math.PI * 6378137
const WORLD_PIXELS = 512
const SCALE = WORLD_PIXELS / WORLD
const PLACEMENT = {
  coordinateSystem: 'cartesian',
  coordinateOrigin: [WORLD_PIXELS / 2, WORLD_PIXELS / 2, 0] as [number, number, number],
  modelMatrix: [SCALE, 0, 0, 0, 0, SCALE, 0, 0, 0, 0, SCALE, 0, 0, 0, 0, 1],
  parameters: { depthCompare: 'always', depthWriteEnabled: false, cullMode: 'none' },
} as const

/** Further from the origin than either, it is moved: single precision would show, or the mock world would end. */
const FARTHEST_PIXELS = 100_000
const FARTHEST_UNITS = 1_000_000

/** deck.gl raises opacity to the power 1 / 2.2, which would set the map apart from the printed page. */
const GAMMA = 2.2

export interface DrawnLayer {
  id: string
  layer: LoadedLayer
  opacity: number
}

export class MapCanvas {
  readonly map: MapLibre
  readonly #overlay = new MapLibreOverlay({ interleaved: true })
  #origin: Point2 = [0, 0]
  #painters = new WeakMap<LoadedLayer, Painter>()
  #layers: DrawnLayer[] = []
  #theme: Theme = 'light'
  #size: Point2

  constructor(container: HTMLElement) {
    this.#size = [container.clientWidth, container.clientHeight]
    this.map = new MapLibre({
      container,
      style: { version: 8, sources: {}, layers: [] },
      zoom: 14,
      minZoom: 4,
      maxZoom: 24,
      maxPitch: 0,
      dragRotate: false,
      attributionControl: false,
      renderWorldCopies: false,
    })
    this.map.touchZoomRotate.disableRotation()
    this.map.keyboard.disableRotation()
    this.map.addControl(this.#overlay)
    this.map.on('resize', () => (this.#size = [container.clientWidth, container.clientHeight]))
    this.map.on('moveend', () => (this.#isFar(this.frame) ? this.show(this.frame) : this.#paint()))
  }

  get frame(): Frame {
    const { x, y } = MercatorCoordinate.fromLngLat(this.map.getCenter())
    const centre: Point2 = [this.#origin[0] + (x - 0.5) * WORLD, this.#origin[1] - (y - 0.5) * WORLD]
    return { centre, resolution: 1 / SCALE / 2 ** this.map.getZoom(), width: this.#size[0], height: this.#size[1] }
  }

  show(camera: Camera): void {
    const { centre, resolution } = camera
    if (this.#isFar(camera)) {
      this.#origin = centre
      this.#painters = new WeakMap()
    }
    const [east, north] = [centre[0] - this.#origin[0], centre[1] - this.#origin[1]]
    const center = new MercatorCoordinate(0.5 + east / WORLD, 0.5 - north / WORLD).toLngLat()
    this.map.jumpTo({ center, zoom: -Math.log2(SCALE * resolution) })
  }

  /** From the top down. */
  draw(layers: DrawnLayer[], theme: Theme): void {
    const same = ({ id, layer, opacity }: DrawnLayer, at: number): boolean =>
      id === this.#layers[at].id && layer === this.#layers[at].layer && opacity === this.#layers[at].opacity
    if (theme === this.#theme && layers.length === this.#layers.length && layers.every(same)) return
    if (theme !== this.#theme) this.#painters = new WeakMap()
    this.#layers = layers
    this.#theme = theme
    this.#paint()
  }

  groundAt({ point }: MapMouseEvent): Point2 {
    return toGround(this.frame, [point.x, point.y])
  }

  #isFar({ centre, resolution }: Camera): boolean {
    const distance = Math.hypot(centre[0] - this.#origin[0], centre[1] - this.#origin[1])
    return distance > Math.min(FARTHEST_UNITS, FARTHEST_PIXELS * resolution)
  }

  #paint(): void {
    const { centre, resolution, width, height } = this.frame
    // Half a screen more each way, so that a pan uncovers nothing half drawn.
    const offset: Point2 = [centre[0] - this.#origin[0], centre[1] - this.#origin[1]]
    const near = extentShown({ centre: offset, resolution, width: 2 * width, height: 2 * height })
    const layers = this.#layers.toReversed().flatMap(({ id, layer, opacity }) => {
      const painter = this.#painters.get(layer) ?? painterOf(layer, this.#origin, this.#theme)
      this.#painters.set(layer, painter)
      const type = layer.kind === 'features' ? layer.shapes?.type : layer.kind
      return painter({ ...PLACEMENT, id: `${type} ${id}`, opacity: opacity ** GAMMA }, { resolution, near })
    })
    this.#overlay.setProps({ layers })
  }
}
