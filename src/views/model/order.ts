import { UserError } from '../../common/notes.ts'
import { noProgress } from '../../common/progress.ts'
import { middleOf } from '../../model/analysis/splits.ts'
import { RELATIONS, type ModelInputs, type Relation, type StratumRank } from '../../model/inputs.ts'
import { holesOutOfOrder, stratigraphicOrder } from '../../model/order.ts'
import { fitSurfaces } from '../../model/surfaces/fit.ts'
import { relationsOf } from '../../model/surfaces/geometry.ts'
import { surfaceSetting } from '../../model/surfaces/setting.ts'
import { cached } from '../../project/cache.ts'
import { writeOrder } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { MODEL_TABLES, readModelInputs } from './inputs.ts'

export interface Order {
  /**
   * Youngest first. `outOfOrder` counts the holes that log the stratum under an older one. `proposed` is how the data
   * say that its base lies, which `relation` overrules; the oldest stratum and the intrusions have none.
   */
  strata: (StratumRank & { outOfOrder: number; proposed: Relation | null })[]
  /** False while the order is the one proposed from the logs. */
  corrected: boolean
}

/** Relations are proposed from this many holes in the middle of a larger site. */
const MOST_HOLES = 1200

function proposedRelations(site: ModelInputs, order: StratumRank[]): Map<string, Relation> {
  if (order.every(({ intrusion }) => intrusion)) return new Map()
  const inputs = {
    ...middleOf(site, MOST_HOLES),
    order: order.map(({ stratum, intrusion }) => ({ stratum, intrusion })),
  }
  const setting = surfaceSetting(inputs)
  return relationsOf(fitSurfaces(inputs, setting, 1, noProgress).surfaces, setting.order)
}

export function readOrderInUse(project: Project): Order {
  return cached(project, 'order', { tables: MODEL_TABLES }, () => {
    const inputs = project.read(() => readModelInputs(project))
    const order = stratigraphicOrder(inputs.holes, inputs.order, inputs.picks)
    const [counts, proposed] = [holesOutOfOrder(inputs.holes, order), proposedRelations(inputs, order)]
    return {
      strata: order.map((rank, at) => ({
        ...rank,
        outOfOrder: counts[at],
        proposed: proposed.get(rank.stratum) ?? null,
      })),
      corrected: inputs.order.length > 0,
    }
  })
}

export interface OrderChange {
  strata: string[]
  intrusion: string[]
  conformable: string[]
  erosional: string[]
  followsGround: string[]
  /** These go back to the relation that the data propose. */
  proposed: string[]
}

export function changeOrder(
  project: Project,
  { strata, intrusion, conformable, erosional, followsGround, proposed }: OrderChange,
): void {
  const inputs = project.read(() => readModelInputs(project))
  const before = stratigraphicOrder(inputs.holes, inputs.order, inputs.picks)
  const names = before.map(({ stratum }) => stratum)
  const related = [conformable, erosional, followsGround]
  const marked = [...intrusion, ...related.flat(), ...proposed]
  const unknown = [...strata, ...marked].find((stratum) => !names.includes(stratum))
  if (unknown !== undefined)
    throw new UserError('no-such-stratum', `No log has the stratum "${unknown}". They have: ${names.join(', ')}.`, {
      values: { unknown, names },
    })
  const [twice, torn] = [strata, marked].map((list) => list.find((stratum, at) => list.indexOf(stratum) < at))
  if (twice !== undefined)
    throw new UserError(
      'listed-twice',
      `"${twice}" is listed twice. A repeat needs no entry: the model follows the logs.`,
    )
  if (torn !== undefined) throw new UserError('two-relations', `"${torn}" can have only one relation.`)
  if (strata.length + marked.length === 0)
    throw new UserError('no-change', 'List strata, youngest first.', {
      fixes: [{ when: 'To mark an intrusion', input: { intrusion: null } }],
    })
  // The strata that are listed share out the places which they held, and the rest stay where they were.
  const listed = strata.values()
  const order = names.map((name): StratumRank => {
    const stratum = strata.includes(name) ? (listed.next().value as string) : name
    const earlier = before[names.indexOf(stratum)]
    const relation = marked.includes(stratum)
      ? RELATIONS[related.findIndex((list) => list.includes(stratum))]
      : earlier.relation
    return {
      stratum,
      relation,
      intrusion: intrusion.includes(stratum) || (earlier.intrusion && ![...strata, ...marked].includes(stratum)),
    }
  })
  project.edit('set the stratigraphic order', () => writeOrder(project, order))
}
