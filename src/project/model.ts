import { fromBinary, toBinary } from '../common/binary.ts'
import type { Points } from '../geometry/points.ts'
import type { Relation, StratumRank } from '../model/inputs.ts'
import type { Project } from './project.ts'

type Nodes = Points & { value: Float64Array }

/** The order that the user has set, youngest first; empty while the proposed one stands. */
export function readOrder({ db }: Project): StratumRank[] {
  return db
    .prepare<[], { stratum: string; intrusion: number; relation: Relation | null }>(
      'SELECT stratum, intrusion, relation FROM strata_order ORDER BY rank',
    )
    .all()
    .map(({ stratum, intrusion, relation }) => ({ stratum, intrusion: intrusion === 1, ...(relation && { relation }) }))
}

export function writeOrder({ db }: Project, order: StratumRank[]): void {
  db.prepare('DELETE FROM strata_order').run()
  const insert = db.prepare('INSERT INTO strata_order (stratum, rank, intrusion, relation) VALUES (?, ?, ?, ?)')
  order.forEach(({ stratum, intrusion, relation }, rank) =>
    insert.run(stratum, rank, Number(intrusion), relation ?? null),
  )
}

export function readPropertyGrids({ db }: Project): (Nodes & { property: string })[] {
  return db
    .prepare<[], { property: string; nodes: Buffer }>('SELECT property, nodes FROM property_grids')
    .all()
    .map(({ property, nodes }) => ({ property, ...fromBinary<Nodes>(nodes) }))
}

export function writePropertyGrid({ db }: Project, property: string, nodes: Nodes): void {
  db.prepare('INSERT OR REPLACE INTO property_grids (property, nodes) VALUES (?, ?)').run(property, toBinary(nodes))
}

/** Whether there was one. */
export function deletePropertyGrid({ db }: Project, property: string): boolean {
  return db.prepare('DELETE FROM property_grids WHERE property = ?').run(property).changes > 0
}

export function readGroups({ db }: Project): { name: string; members: string[] }[] {
  const rows = db
    .prepare<[], { name: string; label: string }>(
      'SELECT group_name AS name, label FROM group_members ORDER BY name, id',
    )
    .all()
  return Array.from(
    Map.groupBy(rows, ({ name }) => name),
    ([name, all]) => ({ name, members: all.map(({ label }) => label) }),
  )
}

/** With no members, the group is gone. */
export function writeGroup({ db }: Project, name: string, members: string[]): void {
  db.prepare('DELETE FROM group_members WHERE group_name = ?').run(name)
  const insert = db.prepare('INSERT INTO group_members (group_name, label) VALUES (?, ?)')
  for (const label of new Set(members)) insert.run(name, label)
}
