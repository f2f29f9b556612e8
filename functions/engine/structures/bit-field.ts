/** A small whole number among the bits of a larger one. */
export class BitField {
  readonly max: number
  readonly #shift: number

  constructor(shift: number, bits: number) {
    this.max = (1 << bits) - 1
    this.#shift = shift
  }

  of(packed: number): number {
    return (packed >> this.#shift) & this.max
  }

  /** A value that does not fit becomes the largest that does. */
  set(packed: number, value: number): number {
    return (packed & ~(this.max << this.#shift)) | (Math.min(value, this.max) << this.#shift)
  }
}
