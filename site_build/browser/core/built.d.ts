// These types say what the build tells the page's script. site_build/built.py has the same for the build's steps.
// Every address is from the site's root.

export interface Titled {
  title: string;
  url: string;
}

export interface Manifest {
  worker: string;
  wasm: string;
  /** This gives each pack's address. */
  packs: Record<string, string>;
  /** These packs always load. */
  base: string[];
  /** This lists the other packs that each one imports. */
  needs: Record<string, string[]>;
}

export interface Pins {
  url: string;
  icon: string;
}

export interface Search {
  worker: string;
  folder: string;
  /** This gives the title of each book, and of the pages outside them. */
  shelves: Record<string, string>;
}

export interface SheetKind extends Titled {
  packs: string[];
  /** These are each sample's key and name. */
  samples: [string, string][];
  rulings: Record<string, string>;
  /** This is added to each question to Python, for a tracker with no sheet behind it. */
  asks?: Record<string, string>;
}

export interface Sheets {
  library: string;
  tracker: string;
  kinds: Record<string, SheetKind>;
  /** For each book, this gives each counter's name and label, and whether its losses last. */
  counters: Record<string, [string, string, boolean][]>;
  /** These books have creatures. */
  bestiaries: string[];
}

export interface Built {
  books: Record<string, Titled>;
  /** This is true in the zip, whether it is opened from a file or on a host. */
  isPacked: boolean;
  /** This gives the address of each script that loads when it is first used. */
  later: Record<string, string>;
  pins: Pins;
  runtime: Manifest;
  search: Search;
  /** This is absent from a site with no sheet or creature, where only the script's start may ask for it. */
  sheets: Sheets;
}
