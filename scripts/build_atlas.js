// Writes the pile page's atlas: d3-geo's projections, and Natural Earth's outlines, simplified. See docs/testing.md.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, target = "crates/crossread-output/assets/pile/atlas.min.js"] = process.argv.slice(2);
const require = createRequire(join(modules, "/"));
const { buildSync } = require("esbuild");
const { feature, quantize } = require("topojson-client");
const { presimplify, quantile, simplify, sphericalTriangleArea } = require("topojson-simplify");
const { geoArea, geoCentroid } = await import(require.resolve("d3-geo"));

/** The share of the outlines' points that is kept. */
const KEPT = 0.2;

const whole = require("world-atlas/countries-50m.json");
const mainland = ({ geometry: { type, coordinates } }) =>
  (type === "Polygon" ? [coordinates] : coordinates)
    .map((rings) => ({ type: "Polygon", coordinates: rings }))
    .reduce((a, b) => (geoArea(a) > geoArea(b) ? a : b));
const countries = feature(whole, whole.objects.countries)
  .features.sort((a, b) => geoArea(b) - geoArea(a))
  .map((country) => ({ name: country.properties.name, centre: geoCentroid(mainland(country)).map((n) => Number(n.toFixed(1))) }));

const weighed = presimplify(whole, sphericalTriangleArea);
const world = quantize(simplify(weighed, quantile(weighed, KEPT)), 2e4);
world.objects = { countries: world.objects.countries };
world.objects.countries.geometries = world.objects.countries.geometries.map(({ type, arcs }) => ({ type, arcs }));

const contents = `
  import { geoArea } from "d3-geo";
  import { feature, mesh } from "topojson-client";
  export { geoMercator, geoNaturalEarth1, geoPath } from "d3-geo";
  const world = ${JSON.stringify(world)};
  const polygons = feature(world, world.objects.countries).features.flatMap(({ geometry: { type, coordinates } }) =>
    type === "Polygon" ? [coordinates] : coordinates);
  // An island that simplifying has turned inside out would cover the globe.
  export const land = { type: "MultiPolygon", coordinates: polygons.filter((coordinates) => geoArea({ type: "Polygon", coordinates }) < 1) };
  export const borders = mesh(world, world.objects.countries, (a, b) => a !== b);
  export const countries = ${JSON.stringify(countries)};`;
const notices = ["d3-geo", "d3-array", "topojson-client", "world-atlas"].map((name) => {
  const read = (file) => readFileSync(join(modules, name, file), "utf8");
  return `${name} ${JSON.parse(read("package.json")).version}\n${read("LICENSE")}`;
});
const { outputFiles } = buildSync({ stdin: { contents, resolveDir: modules }, bundle: true, minify: true, globalName: "atlas", write: false });
writeFileSync(target, `/* Outlines: Natural Earth, public domain.\n\n${notices.join("\n")}*/\n${outputFiles[0].text}`);
