import type { Desktop } from '../../electron/bridge.ts'

/** Present only in the desktop window. */
export const desktop: Desktop | undefined = (globalThis as { desktop?: Desktop }).desktop
