import './interpretation.css'
import { lazy } from 'react'
import type { Action, Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { drawOnMap, type SketchRequest } from '../state/map.ts'
import { PIECE_LAYERS } from './editing.ts'
import type { DrawnKind } from './PieceDialog.tsx'
import { PieceList } from './PieceList.tsx'

const PieceDialog = lazy(() => import('./PieceDialog.tsx'))

const DRAWN: [kind: DrawnKind, shape: SketchRequest['shape'], title: string][] = [
  ['control', 'point', 'Place a control point'],
  ['control', 'line', 'Draw a contour of a top'],
  ['dip', 'point', 'Place a dip'],
  ['contact', 'line', 'Draw a contact on the ground'],
  ['outcrop', 'polygon', 'Draw an outcrop'],
  ['limit', 'polygon', 'Draw the limit of a stratum'],
]

export default {
  sidebar: [{ order: 30, place: 'Interpretation', component: PieceList }],
  inspector: [{ order: 2, component: lazy(() => import('./PiecePanel.tsx')) }],
  runKinds: [{ kind: 'model', comparison: lazy(() => import('./ModelChanges.tsx')) }],
  featureKinds: [...Object.values(PIECE_LAYERS), 'control-lines', 'dips', 'dip-angles'].map((layer) => ({
    layer,
    key: ['piece'],
    heading: ({ piece }) => ['Interpretation', `Piece ${piece}`],
  })),
  actions: DRAWN.map(([kind, shape, title], at): Action => ({
    id: `interpret-${kind}-${shape}`,
    title: `${title}…`,
    menu: 'Interpret',
    order: 100 + at,
    enabled: ({ has }) => has.intervals || has.picks,
    async run() {
      const drawn = await drawOnMap({ shape, hint: title })
      if (drawn) openDialog(<PieceDialog {...{ kind, drawn }} />)
    },
  })),
} satisfies Feature
