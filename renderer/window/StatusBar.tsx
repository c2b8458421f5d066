import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, ProgressBar } from 'react-aria-components'
import { toFigures } from '../../src/common/rounding.ts'
import { formatCount } from '../../src/common/text.ts'
import { METRES_PER, unitLabel } from '../../src/common/units.ts'
import { useOverview } from '../client/commands.ts'
import { cancelJob, useJobs, type Job } from '../client/jobs.ts'
import { runAction } from '../state/features.ts'
import { useMapState } from '../state/map.ts'
import { useCursor } from '../state/selection.ts'
import { IconButton } from '../ui/index.ts'

/** CSS fixes a pixel at 1/96 of an inch. */
const METRES_PER_PIXEL = 0.0254 / 96

/** Nothing until there is enough to judge by. */
function timeLeft({ fraction, elapsedMs }: Job): string {
  if (fraction < 0.03 || elapsedMs < 1000) return ''
  const seconds = Math.ceil((elapsedMs * (1 - fraction)) / fraction / 1000)
  return seconds < 90 ? `about ${seconds} s left` : `about ${Math.round(seconds / 60)} min left`
}

function RunningJob({ job, along = [job] }: { job: Job; along?: Job[] }): ReactNode {
  return (
    <div className="job row">
      <strong>{job.title}</strong>
      <span className="truncate">{job.cancelling ? 'Stopping…' : job.stage}</span>
      <ProgressBar className="progress" aria-label={job.title} value={100 * job.fraction}>
        <div style={{ width: `${100 * job.fraction}%` }} />
      </ProgressBar>
      <span>{timeLeft(job)}</span>
      <IconButton
        icon={X}
        label={`Cancel ${job.title}`}
        tooltipAt="top"
        onPress={() => along.forEach(({ id }) => cancelJob(id))}
      />
    </div>
  )
}

function Coordinates(): ReactNode {
  const cursor = useCursor()
  const shown = cursor?.map((value, axis) => `${['E', 'N', 'Level'][axis]} ${value.toFixed(2)}`)
  return (
    <span className="coordinates" data-testid="coordinates">
      {shown?.join('\u2003')}
    </span>
  )
}

export function StatusBar(): ReactNode {
  const { crs, horizontalUnit } = useOverview().site
  const { jobs } = useJobs()
  // One click may start several, which the user sees as one wait.
  const reads = jobs.filter(({ isRead }) => isRead)
  const resolution = useMapState((map) => map.resolution)
  const scale = resolution && horizontalUnit && (resolution * METRES_PER[horizontalUnit]) / METRES_PER_PIXEL
  return (
    <footer className="status-bar row small muted numeric">
      <div className="row grow">
        {jobs.map((job) => !job.isRead && <RunningJob key={job.id} job={job} />)}
        {reads.length > 0 && <RunningJob job={reads.find(({ stage }) => stage) ?? reads[0]} along={reads} />}
        {jobs.length === 0 && 'Ready'}
      </div>
      <Coordinates />
      {scale && <span>1:{formatCount(toFigures(scale))}</span>}
      <Button className="truncate crs" onPress={() => runAction('crs')}>
        {[crs ? [crs.code, crs.name].filter(Boolean).join(' ') : 'Local grid', unitLabel(horizontalUnit)]
          .filter(Boolean)
          .join(' · ')}
      </Button>
    </footer>
  )
}
