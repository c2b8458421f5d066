// Calls commands as the workbench does, without the browser.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Command } from '../src/commands/command.ts'
import type { JobState } from '../src/server/workbench.ts'
import { commands, type CommandName, type InputOf, type ResultOf } from '../src/commands/table.ts'
import { fromBinary, toBinary } from '../src/common/binary.ts'

export class AppClient {
  readonly #page: URL

  /** `url` is what `serve` printed for a project. */
  constructor(url: string) {
    this.#page = new URL(url)
  }

  async call<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    const isJob = (commands[name] as Command).job
    const answer = await (isJob ? this.#finish(await this.#start(name, input)) : this.#post(`call/${name}`, input))
    if (answer.state !== 'done') throw new Error(`${name}: ${JSON.stringify(answer)}`)
    if (answer.download)
      await (
        await fetch(new URL(`downloads/${answer.download.id}?name=file`, this.#page))
      ).body?.pipeTo(new WritableStream())
    return answer.result as ResultOf<Name>
  }

  /** Starts a job, cancels it after a while, and returns the seconds that it then took to stop. */
  async secondsToCancel<Name extends CommandName>(
    name: Name,
    input: InputOf<Name>,
    afterSeconds: number,
  ): Promise<number> {
    const id = await this.#start(name, input)
    await sleep(1000 * afterSeconds)
    const start = performance.now()
    await this.#post(`cancel/${id}`)
    const { state } = await this.#finish(id)
    if (state !== 'cancelled') throw new Error(`${name} was ${state} before it could be cancelled`)
    return (performance.now() - start) / 1000
  }

  async #start(name: CommandName, input: unknown): Promise<string> {
    return ((await this.#post(`start/${name}`, input)) as { result: string }).result
  }

  async #finish(id: string): Promise<JobState> {
    for (;;) {
      const answer = await this.#post(`watch/${id}`)
      if (answer.state !== 'running') return answer
    }
  }

  async #post(route: string, body?: unknown): Promise<JobState> {
    const response = await fetch(new URL(route + this.#page.search, this.#page), {
      method: 'POST',
      body: toBinary(body),
    })
    return fromBinary(await response.bytes())
  }
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return (performance.now() - start) / 1000
}
