const texts = new WeakMap<object, string>();

/** An object whose JSON is parsed when one of its `others` is first read. A reply or a thread takes the text, so often it never is. */
export function unparsed<Value extends object>(
  json: string,
  atHand: Partial<Value>,
  others: (keyof Value)[],
): Value {
  const value = { ...atHand } as Value;
  let parsed: Value | undefined;
  for (const name of others) {
    const get = () => (parsed ??= JSON.parse(json) as Value)[name];
    Object.defineProperty(value, name, { get, enumerable: true });
  }
  texts.set(value, json);
  return Object.freeze(value);
}

/** Undefined for any object that `unparsed` did not make. */
export const jsonBehind = (value: object): string | undefined => texts.get(value);
