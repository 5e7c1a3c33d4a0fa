// Floors for the ranking as a whole, on model-labelled queries. When a change raises a figure, raise its floor.
import { expect, test } from "vitest";
import { projectOf } from "../support/project.ts";
import { CLINIC } from "./clinic.ts";

const LOOKUPS = {
  "list animals": "GET /animals",
  "show one animal": "GET /animals/{animalId}",
  animal: "GET /animals/{animalId}",
  owner: "GET /owners/{ownerId}",
  "remove an animal": "DELETE /animals/{animalId}",
  "register a new animal": "POST /animals",
  "change the weight of an animal": "PATCH /animals/{animalId}",
  "the animals of an owner": "GET /owners/{ownerId}/animals",
  "the owner of an animal": "GET /animals/{animalId}/owner",
  "get the vaccinations": "GET /animals/{animalId}/vaccinations",
  "vaccinate an animal": "POST /animals/{animalId}/vaccinations",
  allergies: "GET /animals/{animalId}/allergies",
  "add a picture": "POST /animals/{animalId}/photos",
  "transfer an animal": "POST /animals/{animalId}/transfer",
  "missed boosters": "GET /animals/overdue",
  "animal microchip_number": "POST /animals",
  "visit starts_at vetId": "POST /visits",
  "edit a postcode": "PATCH /owners/{ownerId}",
  "text message": "POST /owners/{ownerId}/reminders",
  "list visits": "GET /visits",
  "my visits": "GET /me/visits",
  alergies: "GET /animals/{animalId}/allergies",
  interatcoins: "GET /drugs/{drugId}/interactions",
  "cancel a visit": "POST /visits/{visitId}/cancel",
  "write a note": "POST /visits/{visitId}/notes",
  "edit a note": "PUT /visits/{visitId}/notes/{noteId}",
  "which prescriptions": "GET /visits/{visitId}/prescriptions",
  "when is a vet free": "GET /vets/{vetId}/slots",
  holidays: "PUT /vets/{vetId}/absences",
  "drug interac": "GET /drugs/{drugId}/interactions",
  "change stock qty": "PUT /drugs/{drugId}/stock",
  qty: "PUT /drugs/{drugId}/stock",
  unpaid: "GET /invoices",
  "get all invoices": "GET /invoices",
  "invoice pdf": "GET /invoices/{invoiceId}/document",
  "add a payment": "POST /invoices/{invoiceId}/payments",
  "monthly revenue": "GET /reports/r1",
  revenue: "GET /reports/r1",
  "erase a note": "DELETE /visits/{visitId}/notes/{noteId}",
  "create a vaccination": "POST /animals/{animalId}/vaccinations",
  "find invoices that are unpaid": "GET /invoices",
  "lab results": "GET /lab/orders/{orderId}/results",
};

const TASKS = {
  "Who is Biscuit?": ["GET /search/animals"],
  "Which allergies does Biscuit have?": ["GET /search/animals", "GET /animals/{animalId}/allergies"],
  "Send a reminder to Ada Quill": ["GET /search/owners", "POST /owners/{ownerId}/reminders"],
  "How much stock of Meloxicam is left?": ["GET /search/drugs", "GET /drugs/{drugId}/stock"],
  "Download the last one as a PDF": ["GET /invoices", "GET /invoices/{invoiceId}/document"],
  "Get the results that came in this morning": ["GET /lab/orders", "GET /lab/orders/{orderId}/results"],
  "Book a visit for tomorrow at nine": ["POST /visits", "GET /vets", "GET /animals"],
  "Tell me more of the first that missed a booster": ["GET /animals/overdue", "GET /animals/{animalId}"],
  "Create an owner, add their animal and book a visit": ["POST /owners", "POST /animals", "POST /visits"],
  "List the notes of a visit, then void the invoice": [
    "GET /visits/{visitId}/notes",
    "POST /invoices/{invoiceId}/void",
  ],
  "Record a vaccination for an animal and update the owner": [
    "POST /animals/{animalId}/vaccinations",
    "PATCH /owners/{ownerId}",
  ],
  "Cancel the visit of today and create an invoice": ["GET /visits", "POST /visits/{visitId}/cancel", "POST /invoices"],
  "Replace the first note of the latest visit": [
    "GET /visits",
    "GET /visits/{visitId}/notes",
    "PUT /visits/{visitId}/notes/{noteId}",
  ],
};

const gainAt = (place: number) => (place < 0 ? 0 : 1 / Math.log2(place + 2));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

test.each([
  { kind: "lookups", labelled: LOOKUPS, floor: 0.961 },
  { kind: "tasks", labelled: TASKS, floor: 0.981 },
])("the mean nDCG of $kind is at least $floor", async ({ labelled, floor }) => {
  const { search } = projectOf(CLINIC);
  const scores: number[] = [];
  const misses: string[] = [];
  for (const [query, label] of Object.entries(labelled)) {
    const labels = [label].flat();
    const { data } = await search(query, { type: "rest" });
    const routes = data.map(({ method, path }) => `${method} ${path}`);
    const gain = sum(labels.map((route) => gainAt(routes.indexOf(route))));
    const score = gain / sum(labels.map((_, place) => gainAt(place)));
    scores.push(score);
    if (score < 0.999) misses.push(`${query}: ${routes.slice(0, 5).join(", ")}`);
  }
  expect(sum(scores) / scores.length, misses.join("\n")).toBeGreaterThanOrEqual(floor);
});
