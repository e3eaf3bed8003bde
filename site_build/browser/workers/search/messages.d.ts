// These types are what the page and the search worker say to each other. Each request has one reply, with its id.

export type Request =
  | { kind: "names"; book: string; title: string; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "text"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "query"; query: string; book: string; most: number; isWhole: boolean };

/** The pieces are plain and marked text by turns. */
export type Marked = string[];

export interface Hit {
  url: string;
  book: string;
  chapter: string;
  isCalculator: boolean;
  title: Marked;
  /** This is the term or alias that the hit was found by, if the title does not show why. */
  alias: string;
  snippet: Marked;
}

export interface Answer {
  hits: Hit[];
  total: number;
  /** These are the words of the query that no book has, as typed or half typed. */
  unknown: string[];
}
