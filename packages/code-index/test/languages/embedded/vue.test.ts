import { test } from "vitest";
import { type Case, check } from "../check.ts";

const money = "export function euros(cents) {}\nexport class Line { total() {} }\n";

const cases: Record<string, Case> = {
  "a script, expressions, handlers and tags count at their own lines": {
    files: {
      "src/money.ts": money,
      "src/PriceTag.vue": "<template><b /></template>",
      "src/Cart.vue": `<template>
  <price-tag :text="euros(1) > 2 ? 'a' : 'b'" /> <!-- =>> PriceTag =>> euros -->
  <button
    @click="pay" title="=>> pay "
    v-on:keyup.enter="count++; clear($event)" title="=>> clear "
  >{{
    euros(2) // =>> euros
  }}</button>
  <!-- {{ pay() }} -->
  <p v-pre>{{ pay() }}</p>
  <p title="pay()">pay()</p>
</template>
<script setup lang="ts">
import PriceTag from "./PriceTag.vue";
import { euros } from "./money";
function pay() { euros(3); } // =>> euros
const clear = () => {};
</script>
<style>a { color: pay(); }</style>
<docs>{{ pay() }}</docs>`,
    },
    definitions: { Cart: { kind: "component", start: 1, end: 20 }, pay: { line: 16 } },
  },
  "the names of a loop and of a slot hide the script's": {
    files: {
      "money.ts": money,
      "Cart.vue": `<script setup lang="ts">
import { euros, Line } from "./money";
const lines: Line[] = [];
</script>
<template>
  <li v-for="(line, at) in lines" :key="line.total()" /> <!-- =>> Line.total -->
  <Table #row="{ euros }">{{ euros(1) }}</Table>
  {{ euros(1) }} <!-- =>> euros -->
</template>`,
    },
  },
  "options are members that the template and this can reach": {
    files: {
      "Row.vue": "<template><tr /></template>",
      "Cart.vue": `<template>
  <cart-row @pay="pay" /> <!-- =>> Row =>> Cart.pay -->
</template>
<script>
import Row from "./Row";
export default {
  components: { CartRow: Row },
  props: ["owner"],
  data: () => ({ lines: [] }),
  watch: { lines: "pay" }, // =>> Cart.pay
  mounted() { this.pay(); }, // =>> Cart.pay
  methods: { pay() {} },
};
</script>`,
    },
    symbols: [
      "component Row",
      "component Cart",
      "property Cart.owner",
      "property Cart.lines",
      "method Cart.mounted",
      "method Cart.pay",
    ],
  },
  "a template reaches what setup returns": {
    files: {
      "Cart.vue": `<template><a @click="pay()" /></template> <!-- =>> Cart.setup.pay -->
<script>
export default defineComponent({
  setup() {
    function pay() {}
    return { pay };
  },
});
</script>`,
    },
  },
  "a Pug template is read for its directives": {
    files: {
      "Cart.vue": `<template lang="pug">
button(@click="pay") // =>> pay
</template>
<script setup>
function pay() {}
</script>`,
    },
  },
  "what a plugin may have imported is matched by its name": {
    files: {
      "components/cart-row.vue": "<template><tr /></template>",
      "composables/cart.ts": "export function useCart() {}",
      "pages/cart.vue": `<template><CartRow /></template> <!-- ~>> CartRow -->
<script setup>
import { ref } from "vue";
useCart(); // ~>> useCart
</script>`,
    },
  },
  "Nuxt imports components, under their folders' names too, and composables": {
    files: {
      "web/nuxt.config.ts": "export default {};",
      "web/components/base/Button.vue": "<template><a /></template>",
      "web/components/base/form/FormInput.vue": "<template><input /></template>",
      "web/composables/cart.ts": "export function useCart() {}",
      "web/composables/pay.ts": "export const usePay = () => useCart(); // =>> useCart",
      "web/pages/cart.vue": `<template>
  <base-button /> <!-- =>> Button -->
  <LazyBaseFormInput /> <!-- =>> FormInput -->
  <OtherButton />
</template>
<script setup>
useCart(); // =>> useCart
</script>`,
    },
  },
};

test.each(Object.entries(cases))("%s", (_title, one) => check(one));
