import { test } from "vitest";
import { check } from "../check.ts";

test("front matter, expressions, markup inside them and scripts count at their own lines", () =>
  check({
    files: {
      "src/money.ts": "export function euros(cents) {}\nexport class Line { total() {} }\n",
      "src/Card.astro": "<div><slot /></div>",
      "src/index.astro": `---
import Card from "./Card.astro";
import { euros, type Line } from "./money";
const lines: Line[] = [];
const title = euros(1); // =>> euros
---
<h1 title={euros(2)}>It's euros(3)</h1> <!-- =>> euros -->
{lines.map((line) => (
  <Card> <!-- =>> Card -->
    Don't pay {line.total()} <!-- =>> Line.total -->
  </Card>
))}
{lines.length < 2 && <p>{euros(4)}</p>} <!-- =>> euros -->
<pre is:raw>{euros(5)}</pre>
<script>
  euros(6); // =>> euros
</script>`,
    },
  }));
