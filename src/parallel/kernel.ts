import type { ArrayType } from './shared.ts'

const PAGE = 65_536
const CACHE_LINE = 64

/** 4 GB, the most that a kernel can address; or 1 GB where the launcher found addresses to be scarce. */
const MOST_PAGES: number = globalThis.process?.execArgv.includes('--disable-wasm-trap-handler') ? 16_384 : 65_536

/** Each memory reserves gigabytes of addresses until it is collected, which is too late for a loop that makes many. */
const spareMemories: WebAssembly.Memory[] = []

/** Lays out arrays in memory that kernels and threads share. An array's `byteOffset` is its pointer in a kernel. */
export class Arena {
  readonly memory = spareMemories.pop() ?? new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true })
  // The first page holds the kernel's own constants.
  #used = PAGE

  /** A zeroed array that starts on a cache line. Arrays made earlier stay valid. */
  array<Values>(Type: ArrayType<Values>, length: number): Values {
    const start = this.#used
    this.#used += Math.ceil((length * Type.BYTES_PER_ELEMENT) / CACHE_LINE) * CACHE_LINE
    const lacking = Math.ceil((this.#used - this.memory.buffer.byteLength) / PAGE)
    if (lacking > 0) this.memory.grow(lacking)
    return new Type(this.memory.buffer, start, length)
  }

  /** With `using`, the memory passes to the next arena, so none of its arrays may be kept. */
  [Symbol.dispose](): void {
    new Uint8Array(this.memory.buffer, 0, this.#used).fill(0)
    spareMemories.push(this.memory)
  }

  /** Later arrays take the place of those made so far, and are not zeroed. */
  reuse(): void {
    this.#used = PAGE
  }
}

/** Turns a built `<name>.wasm.ts` into a function that binds its exports to a memory. It compiles on first use. */
export function kernelLoader<Exports>(base64: string): (memory: WebAssembly.Memory) => Exports {
  let module: WebAssembly.Module | undefined
  return (memory) => {
    module ??= new WebAssembly.Module(Buffer.from(base64, 'base64'))
    return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports
  }
}
