// What may be known of each method without loading it. The methods themselves are listed in model.ts.

export const METHOD_NAMES = ['surfaces', 'neighbours', 'coordinates'] as const
export type MethodName = (typeof METHOD_NAMES)[number]

const WITH_SURFACES: MethodName[] = ['surfaces']

/** Such a method gives contacts with their ranges, and takes picks and interpretation. */
export function givesSurfaces(settings?: { method: MethodName }): boolean {
  return settings !== undefined && WITH_SURFACES.includes(settings.method)
}
