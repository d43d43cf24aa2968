/** A text that depends on a number has a form for each plural category. */
export type Words = Record<string, string | Record<string, string>>;
export type Say = (key: string, values?: Record<string, unknown>) => string;

/** Fills in a text's `{names}`. The value `n` picks its plural form. */
export function speaker(words: Words, language: string): Say {
  const plurals = new Intl.PluralRules(language);
  return (key, values = {}) => {
    const entry = words[key] ?? key;
    const text =
      typeof entry === "string" ? entry : (entry[plurals.select(Number(values.n))] ?? entry.other);
    return text.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
  };
}
