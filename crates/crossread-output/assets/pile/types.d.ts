/** West, south, east and north, in degrees. */
type Area = [number, number, number, number];

/** One row of the table. */
interface PileEvent {
  row: HTMLTableRowElement;
  /** An ISO 8601 date or prefix; empty if it is unknown. */
  date: string;
  place: string;
  /** Longitude and latitude. */
  position: [number, number] | null;
  /** What the search looks through. */
  words: string;
}

interface Projection {
  (position: [number, number]): [number, number];
  fitExtent(extent: [[number, number], [number, number]], shape: object): Projection;
  clipExtent(extent: [[number, number], [number, number]]): Projection;
  invert(point: [number, number]): [number, number];
  rotate(angles: [number, number]): Projection;
}

/** What `scripts/build_atlas.js` puts in `atlas.min.js`. */
declare const atlas: {
  land: object;
  borders: object;
  countries: { name: string; centre: [number, number] }[];
  geoNaturalEarth1(): Projection;
  geoMercator(): Projection;
  geoPath(projection: Projection): (shape: object) => string | null;
};
