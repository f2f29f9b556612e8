/**
 * `base ** exponent`, for anything that a build stores. V8 has its own `exp` and `log`, but `**` rounds differently from
 * one Node, and one system, to the next.
 */
export const power = (base: number, exponent: number) => Math.exp(exponent * Math.log(base))
