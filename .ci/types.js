// Writes the page's types for the protocol, from the server's structs: npm run types
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const python = process.platform === "win32" ? ".venv/Scripts/python" : ".venv/bin/python";
const schema = JSON.parse(execFileSync(python, [".ci/protocol_schema.py"], { encoding: "utf8" }), (_key, value) => {
  if (value?.type !== "array") return value;
  // The generator knows only the older way to write a tuple, and would spell out a list's bounds as tuples.
  return value.prefixItems ? { ...value, items: value.prefixItems } : { type: "array", items: value.items };
});
const options = {
  additionalProperties: false,
  bannerComment: "// Generated from the server's structs, which describe the fields. Do not edit: run `npm run types`.",
  unreachableDefinitions: true,
};
const types = await compile(schema, "Protocol", options);
// Each type comes with a remark on where the schema had it, and the schema's root is an empty interface.
const remarks = /(?: \*\n)? \* This interface was referenced.*\n.*\n|export interface Protocol \{\}\n/g;
writeFileSync("static/net/protocol.d.ts", types.replace(remarks, "").replaceAll("/**\n */\n", ""));
