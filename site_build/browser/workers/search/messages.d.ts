// What the page and the search worker say to each other. Each request has one reply, with the request's id.

export type Request =
  | { kind: "names"; book: string; title: string; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "text"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "query"; query: string; book: string; most: number; isWhole: boolean };

/** Plain and marked text by turns. */
export type Marked = string[];

export interface Hit {
  url: string;
  book: string;
  chapter: string;
  isCalculator: boolean;
  title: Marked;
  /** The term or alias that it was found by, if the title does not show why. */
  alias: string;
  snippet: Marked;
}

export interface Answer {
  hits: Hit[];
  total: number;
  /** Words of the query that no book has, as typed or half typed. */
  unknown: string[];
}
