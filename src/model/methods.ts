// What may be known of each method without loading it. The compiler asks for its code to be listed in model.ts.

interface MethodFacts {
  /** Such a method gives contacts with their ranges, and takes picks and interpretation. */
  hasSurfaces: boolean
  /** For the report. */
  description: string
}

export const METHOD_FACTS = {
  surfaces: {
    hasSurfaces: true,
    description:
      'The strata lie between smooth kriged surfaces, which pass through every logged contact. Forests on the nearby logs give the lithology within each.',
  },
  neighbours: {
    hasSurfaces: false,
    description:
      'The model predicts the stratum, and then the lithology within it, from what the nearest holes logged at the same level and depth. Its probabilities are calibrated on holes left out, it honours the logs, and strata step at accepted faults.',
  },
  coordinates: {
    hasSurfaces: false,
    description:
      'The model is the published progressive method: one random forest maps position to stratum, and a second adds the lithology. Its probabilities are not calibrated, and are usually too sure at new holes. It takes no account of faults.',
  },
} satisfies Record<string, MethodFacts>

export type MethodName = keyof typeof METHOD_FACTS

export const METHOD_NAMES = Object.keys(METHOD_FACTS) as MethodName[]

export function givesSurfaces(settings?: { method: MethodName }): boolean {
  return settings !== undefined && METHOD_FACTS[settings.method].hasSurfaces
}
