const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema) => ({ content: { "application/json": { schema } } });
const reply = (schema) => ({ 200: { description: "Done.", ...json(schema) } });
const plantId = {
  name: "plantId",
  in: "path",
  required: true,
  description: "The tag on its pot.",
  schema: { type: "string" },
};

/** A plant nursery's API, with `fillers` more endpoints to page through. */
export function nurserySpec(fillers = 0) {
  const beds = Array.from({ length: fillers }, (_, at) => [
    `/beds/${at}`,
    { get: { operationId: `inspectBed${at}`, summary: "Inspect a bed", responses: reply(ref("Plant")) } },
  ]);
  return {
    openapi: "3.0.3",
    info: { title: "Nursery", version: "1" },
    servers: [{ url: "https://nursery.example" }],
    paths: {
      ...Object.fromEntries(beds),
      "/plants": {
        get: {
          operationId: "listPlants",
          summary: "List the plants",
          responses: reply({ type: "array", items: ref("Plant") }),
        },
        post: {
          operationId: "sowPlant",
          summary: "Sow a plant",
          requestBody: json(ref("Plant")),
          responses: reply(ref("Plant")),
        },
      },
      "/plants/{plantId}": {
        get: {
          operationId: "getPlant",
          summary: "Show a plant",
          parameters: [plantId],
          responses: reply(ref("Plant")),
        },
        delete: {
          operationId: "compostPlant",
          summary: "Compost a plant",
          parameters: [plantId],
          responses: reply(ref("Plant")),
        },
      },
      "/h2o": {
        put: { operationId: "setWatering", summary: "Change the watering", responses: reply(ref("watering-plan")) },
      },
    },
    components: {
      schemas: {
        Plant: {
          type: "object",
          description: "Something green.",
          properties: { latinName: { type: "string" }, watering: ref("watering-plan") },
        },
        "watering-plan": {
          type: "object",
          description: "When to water.",
          properties: { everyDays: { type: "integer" } },
        },
      },
    },
  };
}
