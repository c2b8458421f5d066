// Colours and names that the map's legend and the app's lists share.
import type { ReviewedTrace } from './read-traces.ts'

export const FAULT_COLOUR = '#c8102e'

export const TRACE_CLASSES = {
  proposed: { label: 'Proposed fault', colour: '#e8590c' },
  'fault or erosion': { label: 'Fault or erosion', colour: '#8a5fc2' },
  accepted: { label: 'Accepted', colour: '#d9808c' },
  rejected: { label: 'Rejected', colour: '#9aa0a6' },
}

export function classOf({ status, reading }: Pick<ReviewedTrace, 'status' | 'reading'>): keyof typeof TRACE_CLASSES {
  return status === 'proposed' && reading !== 'fault' ? reading : status
}

export const DOUBTS = {
  suspect: { label: 'Disagrees with its neighbours', colour: '#f2b600' },
  conflicting: { label: 'Two levels at one spot', colour: '#2f7fe0' },
  excluded: { label: 'Excluded', colour: '#b4b9be' },
}

/** As many as there are colours for. */
