import type { MapUnit } from '../../model/answers/map-units.ts'

const keyOf = ({ strata, lithologies }: MapUnit): string => JSON.stringify([strata, lithologies])

/** One pass over a model maps many bodies as quickly as one, so the thread keeps the rest for when they are asked for. */
export class KeptMaps<Maps> {
  #source = ''
  #maps = new Map<string, Maps>()

  /** `source` is all else that the maps depend on. Should `body` need a pass, `others` are mapped with it. */
  of(body: MapUnit, others: MapUnit[], source: unknown, survey: (bodies: MapUnit[]) => Maps[]): Maps {
    if (this.#source !== JSON.stringify(source) || !this.#maps.has(keyOf(body))) {
      const bodies = [body, ...others.filter((other) => keyOf(other) !== keyOf(body))]
      this.#maps = new Map(survey(bodies).map((maps, at) => [keyOf(bodies[at]), maps]))
      this.#source = JSON.stringify(source)
    }
    return this.#maps.get(keyOf(body)) as Maps
  }
}
