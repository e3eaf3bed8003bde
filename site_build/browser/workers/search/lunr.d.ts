// These are the parts of lunr that we use. The build puts lunr ahead of this worker's code.
declare namespace lunr {
  class Token {
    constructor(word: string);
    toString(): string;
  }
  class TokenSet {
    static fromArray(sorted: string[]): TokenSet;
    static fromFuzzyString(word: string, edits: number): TokenSet;
    intersect(other: TokenSet): TokenSet;
    toArray(): string[];
  }
  function stemmer(token: Token): Token;
}
