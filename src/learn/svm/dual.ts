import type { Progress } from '../../common/progress.ts'
import { Random } from '../../common/random.ts'
import { UserError } from '../../common/notes.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { assess, type DualState } from './dual-state.ts'
import type { KernelSpace } from './kernel-space.ts'
import { WorkingSet } from './working-set.ts'

/** LIBSVM's and scikit-learn's default, with the same meaning. */
const TOLERANCE = 1e-3
// Rows that were set aside wrongly are best found before the fine work begins.
const FIRST_REVIEW_GAP = 0.3
const MOST_STEPS = 20_000_000
// A round counts for at least this many, so that one which can make no step cannot repeat for ever.
const STEPS_A_ROUND = 1000

/** The coefficients and sums as they stood when every row was last up to date. */
type Snapshot = Pick<DualState, 'coefficients' | 'sums'>

/**
 * Solves the C-SVM's dual problem in rounds. Each round optimises a working set, then brings the sums of the active
 * rows up to date on all threads. Rows far from the margin are set aside, and reviewed before the answer is accepted.
 */
export class DualSolver {
  readonly #state: DualState
  readonly #space: KernelSpace
  readonly #workingSet: WorkingSet
  #rows: Uint32Array = new Uint32Array()

  constructor(space: KernelSpace, labels: Uint8Array) {
    const sums = space.arena.array(Float64Array, space.capacity)
    this.#state = { labels, cost: 0, coefficients: new Float64Array(space.capacity), sums }
    this.#space = space
    this.#workingSet = new WorkingSet(space)
  }

  /** Starts afresh on these rows of the space, which must hold both labels. */
  train(rows: Uint32Array): void {
    this.#rows = rows
    this.#state.coefficients.fill(0)
    this.#state.sums.fill(0)
  }

  /** Returns the intercept. A further call with a larger cost starts from this solution. */
  solve(cost: number, pool: ThreadPool, progress: Progress): number {
    const random = new Random(0)
    this.#raiseCost(cost)
    let active = this.#rows
    let snapshot = this.#snapshot()
    let reviewGap = FIRST_REVIEW_GAP
    for (let steps = 0; steps < MOST_STEPS;) {
      const now = assess(this.#state, active)
      if (now.gap <= reviewGap && active.length < this.#rows.length) {
        this.#catchUp(active, snapshot, pool)
        active = this.#rows
        snapshot = this.#snapshot()
        reviewGap = TOLERANCE
        continue
      }
      if (now.gap <= TOLERANCE) return now.intercept
      progress(Math.max(0, Math.log(now.gap) / Math.log(TOLERANCE)))
      active = this.#workingSet.choose(this.#state, active, now, random)
      const moves = this.#workingSet.optimise(this.#state, now.intercept, Math.max(0.8 * TOLERANCE, now.gap / 20))
      this.#space.startSums(active, moves.rows, moves.changes, this.#state.sums, pool)()
      steps += Math.max(moves.steps, STEPS_A_ROUND)
    }
    throw new UserError('svm-not-converged', 'The SVM did not converge. Lower C, gamma or the degree.')
  }

  support(): { rows: Uint32Array; coefficients: Float64Array } {
    const rows = this.#rows.filter((row) => this.#state.coefficients[row] !== 0)
    return { rows, coefficients: Float64Array.from(rows, (row) => this.#state.coefficients[row]) }
  }

  /** Coefficients at their bound mostly stay there, and free ones mostly keep their value: follow the majority. */
  #raiseCost(cost: number): void {
    const { coefficients, sums, cost: earlier } = this.#state
    this.#state.cost = cost
    const support = this.support().coefficients
    if (2 * support.filter((value) => Math.abs(value) === earlier).length <= support.length) return
    for (const row of this.#rows) {
      coefficients[row] = (coefficients[row] / earlier) * cost
      sums[row] *= cost / earlier
    }
  }

  #snapshot(): Snapshot {
    return { coefficients: this.#state.coefficients.slice(), sums: this.#state.sums.slice() }
  }

  #catchUp(active: Uint32Array, then: Snapshot, pool: ThreadPool): void {
    const { coefficients, sums } = this.#state
    const isActive = new Uint8Array(sums.length)
    for (const row of active) isActive[row] = 1
    const setAside = this.#rows.filter((row) => !isActive[row])
    for (const row of setAside) sums[row] = then.sums[row]
    const moved = this.#rows.filter((row) => coefficients[row] !== then.coefficients[row])
    const changes = Float64Array.from(moved, (row) => coefficients[row] - then.coefficients[row])
    this.#space.startSums(setAside, moved, changes, sums, pool)()
  }
}
