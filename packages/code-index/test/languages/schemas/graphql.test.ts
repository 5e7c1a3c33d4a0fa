import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "a selection calls the field of the type that it is on, also in a string",
    {
      files: {
        "schema.graphqls": `
type Query { owner(id: ID!): Owner! }
"A person."
type Owner implements Named { name: String, pets: [Pet!]! }
interface Named { id: ID }`,
        "server.ts": `
export const typeDefs = gql\`
  type Pet { name: String }
  \${more}
\`;
function Pet() {}
Pet(); // =>> Pet`,
        "owner.graphql": `
query GetOwner {
  one: owner(id: 1) { # =>> Query.owner
    name # =>> Owner.name
    pets { ...PetName } # =>> Owner.pets =>> PetName =>> Pet.name
  }
}
fragment PetName on Pet { name } # =>> Pet.name`,
      },
      definitions: {
        Owner: { kind: "model", doc: "A person." },
        "Pet.name": { line: 3 },
        GetOwner: { kind: "operation" },
      },
      subtypes: { Named: ["Owner"] },
    },
  ],
])("%s", (_title, example) => check(example));
