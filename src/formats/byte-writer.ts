const CHUNK_BYTES = 1 << 20

/** Builds a file a chunk at a time. Numbers are little-endian unless their name says otherwise. */
export class ByteWriter {
  protected bytes = Buffer.allocUnsafeSlow(1024)
  #view = new DataView(this.bytes.buffer)
  length = 0

  /** True once it is time to `take` a chunk. */
  get full(): boolean {
    return this.length >= CHUNK_BYTES
  }

  take(): Uint8Array {
    return new Uint8Array(this.borrow())
  }

  /** Like `take` with no copy, so the bytes last only until the next write. */
  borrow(): Buffer {
    const chunk = this.bytes.subarray(0, this.length)
    this.length = 0
    return chunk
  }

  /** As UTF-8. */
  text(text: string): this {
    const bytes = this.room(3 * text.length)
    let end = this.length
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code > 0x7f) {
        end += bytes.write(text.slice(at), end)
        break
      }
      bytes[end++] = code
    }
    this.length = end
    return this
  }

  append(bytes: Uint8Array): this {
    this.room(bytes.length).set(bytes, this.length)
    this.length += bytes.length
    return this
  }

  byte(value: number, count = 1): this {
    const bytes = this.room(count)
    for (let left = count; left > 0; left--) bytes[this.length++] = value
    return this
  }

  int16(value: number): this {
    return this.byte(value).byte(value >> 8)
  }

  int32(value: number, order: 'little' | 'big' = 'little'): this {
    this.room(4)
    this.#view.setInt32(this.length, value, order === 'little')
    this.length += 4
    return this
  }

  float64(value: number): this {
    this.room(8)
    this.#view.setFloat64(this.length, value, true)
    this.length += 8
    return this
  }

  protected room(needed: number): Buffer {
    if (this.length + needed > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * (this.length + needed))
      larger.set(this.bytes)
      this.bytes = larger
      this.#view = new DataView(larger.buffer)
    }
    return this.bytes
  }
}
