const PAIRS = [
  ['true', 'false'],
  ['on', 'off'],
  ['yes', 'no'],
  ['enabled', 'disabled'],
];

const CASES = [
  (word: string) => word,
  (word: string) => word.toUpperCase(),
  (word: string) => word.charAt(0).toUpperCase() + word.slice(1),
];

const SPELLINGS = PAIRS.flatMap((pair) => CASES.map((inCase) => pair.map(inCase)));

/** The words for true and false that go with a word such as `on` or `False`. Undefined for any other word. */
export function switchWordsLike(word: string): readonly string[] | undefined {
  return SPELLINGS.find((pair) => pair.includes(word));
}
