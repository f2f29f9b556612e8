export const printJson = (value: unknown) => console.log(JSON.stringify(value, null, 2))
