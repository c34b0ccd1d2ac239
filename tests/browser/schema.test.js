// The published JSON Schema, against what the binary prints.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Ajv2020 } from "ajv/dist/2020.js";

import { crossread, jsonl } from "./harness.js";

const schema = JSON.parse(crossread("print", "json-schema"));
// The schema leaves room for later fields. Closed, it also shows each field that it fails to describe.
for (const definition of Object.values(schema.$defs)) {
  if (definition.properties) definition.additionalProperties = false;
}
const ajv = new Ajv2020({ allowUnionTypes: true }).addSchema(schema, "crossread");

function assertAll(kind, values) {
  const validate = ajv.getSchema(`crossread#/$defs/${kind}`);
  assert.ok(values.length > 0);
  for (const value of values) assert.ok(validate(value), JSON.stringify(validate.errors));
}

function lines(...args) {
  return crossread(...args, "--format", "jsonl").trim().split("\n").map(JSON.parse);
}

const invented = jsonl([
  { text: "" },
  {
    id: "bomb",
    published: "2021-03-04",
    text:
      "A bomb killed dozens in Bergen, Norway, on Tuesday. The Alder Front claimed responsibility. Ana Ruiz, 41, " +
      'a teacher, died. "It was heard 5 km away," she had said. The toll rose to 45 from 38, and 10 are feared dead.',
  },
]);

test("readings", () => assertAll("Reading", lines("read", "examples/market-fire", "examples/export.txt", invented)));

test("comparisons", () => {
  assertAll("Comparison", [JSON.parse(crossread("compare", "examples/market-fire", "--format", "json"))]);
  assertAll("Comparison", lines("stories", "examples/export.txt", invented));
});

test("checks", () => {
  const against = ["--against", "examples/market-fire", "--format", "json"];
  assertAll("Check", [JSON.parse(crossread("check", "examples/draft.md", ...against))]);
  const batch = jsonl([{ id: "a", claim: "Nine people died.", evidence: "Ten people died." }]);
  assertAll("BatchVerdict", lines("check", "--batch", batch));
});

test("the schema refuses what crossread never prints", () => {
  const [reading] = lines("read", invented);
  const validate = ajv.getSchema("crossread");
  assert.ok(validate(reading));
  assert.ok(!validate({ ...reading, toll: { ...reading.toll, killed: "nine" } }));
  assert.ok(!validate({ ...reading, sentences: [[0]] }));
});
