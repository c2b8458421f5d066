import { z } from 'zod'

/** One input of a command, as JSON Schema describes it. The command line and the app's forms are built from these. */
export interface InputField {
  type?: string
  title?: string
  description?: string
  default?: unknown
  enum?: string[]
  minimum?: number
  maximum?: number
  items?: InputField
  prefixItems?: InputField[]
  additionalProperties?: InputField | boolean
  file?: 'input' | 'output'
  /** Names the value in help, such as `DX,DY,DZ`. */
  placeholder?: string
  /** Two numbers, for which one may stand. */
  isRange?: boolean
}

export function fieldsOf(schema: z.ZodObject): { name: string; field: InputField; required: boolean }[] {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
  return Object.entries(properties).map(([name, field]) => ({
    name,
    field: field as InputField,
    required: required.includes(name),
  }))
}

export function isNumeric(field?: InputField): boolean {
  return field?.type === 'number' || field?.type === 'integer'
}
