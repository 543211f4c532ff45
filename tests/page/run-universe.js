// Runs the boards that test_universe.py sends, and prints their cells after each stage.
import { readFileSync } from "node:fs";
import { Universe } from "../../static/takeaway/universe.js";

const results = JSON.parse(readFileSync(0, "utf8")).map(({ board, rule, stages }) => {
  const universe = new Universe(board, rule);
  const start = universe.snapshot();
  return stages.map((stage) => {
    if (stage === "reset") universe.restore(start);
    else if (Array.isArray(stage)) universe.paint(stage);
    else for (let left = stage; left && universe.step(); left--);
    const cells = [];
    universe.eachCell((...cell) => cells.push(cell));
    return { cells, bounds: universe.bounds, population: universe.population };
  });
});
process.stdout.write(JSON.stringify(results));
