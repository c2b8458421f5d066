import type { Command } from '../commands/command.ts'
import { fieldsOf } from '../commands/fields.ts'
import { commands, type CommandName } from '../commands/table.ts'
import type { Host, ProjectCard, ProjectRegistry } from './project-registry.ts'

interface CommandCard extends Pick<Command, 'summary' | 'access' | 'job'> {
  fields: ReturnType<typeof fieldsOf>
}

/** What a page needs to know before it draws anything. */
export interface Session {
  commands: Record<CommandName, CommandCard>
  project?: ProjectCard
  /** Newest first. */
  recent: ProjectCard[]
  folder?: string
}

export async function describeSession(host: Host, registry: ProjectRegistry, projectId?: string): Promise<Session> {
  const recent = await registry.offerReachable(host.recent())
  const path = registry.pathOf(projectId)
  const cards = Object.entries(commands).map(([name, declared]) => {
    const { summary, access, job, input } = declared as Command
    return [name, { summary, access, job, fields: fieldsOf(input) }]
  })
  return {
    commands: Object.fromEntries(cards) as Session['commands'],
    project: path === undefined ? undefined : registry.offer(path),
    recent,
    folder: host.folder,
  }
}
