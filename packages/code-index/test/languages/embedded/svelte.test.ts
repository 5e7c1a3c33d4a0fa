import { test } from "vitest";
import { type Case, check } from "../check.ts";

const money = "export function euros(cents) {}\nexport class Line { total() {} }\n";

const cases: Record<string, Case> = {
  "a script, expressions, handlers, actions and tags count at their own lines": {
    files: {
      "src/lib/money.ts": money,
      "src/lib/Tag.svelte": "<b></b>",
      "src/routes/+page.svelte": `<script lang="ts">
  import Tag from "$lib/Tag.svelte";
  import { euros } from "$lib/money";
  function pay() {}
  function focus() {}
  $: label = euros(1); // =>> euros
</script>
<Tag text="{euros(2)} each" /> <!-- =>> Tag =>> euros -->
<a on:click={pay}>pay()</a> <!-- =>> pay -->
<a onclick={() => 1 > 0 && pay("}")}></a> <!-- =>> pay -->
<input use:focus /> <!-- =>> focus -->
<!-- {pay()} -->
<style>a { color: pay(); }</style>`,
    },
  },
  "blocks give their names a scope": {
    files: {
      "money.ts": money,
      "Cart.svelte": `<script lang="ts">
  import { euros, Line } from "./money";
  let lines: Line[] = $state([]);
</script>
{#each lines as line, at (line.id)}
  {@const sum = line.total()} <!-- =>> Line.total -->
{/each}
{#await load() then euros}{euros()}{/await}
{#if euros(1)} <!-- =>> euros -->
{:else if euros(2)} <!-- =>> euros -->
{/if}
{#snippet row(cents)}
  {euros(cents)} <!-- =>> euros -->
{/snippet}
{@render row(1)} <!-- =>> row -->`,
    },
  },
};

test.each(Object.entries(cases))("%s", (_title, one) => check(one));
