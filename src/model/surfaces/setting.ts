import { UserError } from '../../common/notes.ts'
import { withKrigedGround } from '../ground.ts'
import type { ModelInputs } from '../inputs.ts'
import { settingOf, type Setting } from '../setting.ts'

export function givesStrata({ holes, picks }: Pick<ModelInputs, 'holes' | 'picks'>): boolean {
  return (
    picks.length > 0 ||
    holes.some(({ intervals }) => intervals.some(({ stratum, from, to }) => stratum !== null && to > from))
  )
}

export function surfaceSetting(inputs: ModelInputs): Setting {
  if (!givesStrata(inputs)) {
    throw new UserError('no-strata', 'Surfaces need strata, and neither the logs nor any tops or picks give one.', {
      fixes: [{ when: 'To model lithologies alone', input: { method: 'neighbours' } }],
    })
  }
  const setting = settingOf(inputs)
  if (setting.order.every(({ intrusion }) => intrusion)) {
    throw new UserError(
      'only-bodies',
      'Every stratum is marked as an intrusion, so there is no ground for them to lie in.',
      {
        fixes: [{ command: 'reset-order' }],
      },
    )
  }
  return { ...setting, ground: withKrigedGround(setting.ground, inputs) }
}
