// Looks up texts in the language file that Python has sent.

/** Texts by key. A text that depends on a number has a form for each plural category. */
export type Words = Record<string, string | Record<string, string>>;

/** Returns the text for `key` with its `{placeholders}` filled in. `n` picks the plural form. */
export type Say = (key: string, values?: Record<string, unknown>) => string;

export function createTranslator(words: Words, language: string): Say {
  const plurals = new Intl.PluralRules(language);
  return (key, values = {}) => {
    const entry = words[key] ?? key;
    const text =
      typeof entry === "string" ? entry : (entry[plurals.select(Number(values.n))] ?? entry.other);
    return text.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
  };
}
