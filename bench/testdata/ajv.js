// Validates JSON Lines with ajv, as fast as it goes: one compiled validator, a
// streamed file, the first error of each record, and nothing printed but a count.
// Usage: node ajv.js NODE_MODULES SCHEMA FILE
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");

const [modules, schema, file] = process.argv.slice(2);
const Ajv = require(path.join(modules, "ajv/dist/2020"));
const validate = new Ajv({ strict: false }).compile(JSON.parse(fs.readFileSync(schema, "utf8")));

let invalid = 0;
readline
  .createInterface({ input: fs.createReadStream(file) })
  .on("line", (line) => {
    if (!validate(JSON.parse(line))) invalid++;
  })
  .on("close", () => {
    console.log(`${invalid} invalid`);
    process.exitCode = invalid > 0 ? 1 : 0;
  });
