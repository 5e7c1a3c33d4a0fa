// A made-up API for a veterinary clinic, with the neighbours that make ranking hard: several methods on a path, one
// noun under several owners, and summaries that are missing or say little.
import { json, object, ref, spec, text } from "../support/project.ts";

/** Route | summary | the type that it returns | its inputs | description */
const OPERATIONS = `
  DELETE /animals/{animalId} | Delete an animal
  PATCH /animals/{animalId} | Update an animal | Animal | name weight
  GET /animals/{animalId}/vaccinations/{vaccinationId} | Get a vaccination | Vaccination
  GET /animals/{animalId}/vaccinations | List an animal's vaccinations | Vaccination
  POST /animals/{animalId}/vaccinations | Record a vaccination | Vaccination | batch_code
  GET /animals/{animalId}/photos | List an animal's photos
  POST /animals/{animalId}/photos | Add a photo
  GET /animals/{animalId}/owner | Get the owner of an animal | Owner
  POST /animals/{animalId}/transfer | Hand over an animal | Animal | ownerId
  GET /animals/{animalId}/visits | List an animal's visits | Visit
  GET /animals/{animalId}/allergies
  GET /animals/{animalId} | Get an animal | Animal
  GET /animals/overdue | Animals that missed a booster
  POST /animals | Create an animal | Animal | name species microchip_number ownerId
  GET /animals | List animals | Animal | species
  GET /search/animals | Full-text lookup | | q
  GET /search/owners | Full-text lookup | | q
  GET /search/drugs | Full-text lookup | | q
  GET /search/articles | Full-text lookup | | q
  DELETE /owners/{ownerId} | Delete an owner | | | Their animals and invoices are kept.
  PATCH /owners/{ownerId} | Update an owner | Owner | phone postcode
  GET /owners/{ownerId}/animals | List an owner's animals | Animal
  GET /owners/{ownerId}/invoices | List an owner's invoices | Invoice
  POST /owners/{ownerId}/reminders | Send a reminder | | | Tells the owner of a visit or a vaccination by text message.
  GET /owners/{ownerId} | Get an owner | Owner
  POST /owners | Create an owner | Owner | name phone
  GET /owners | List owners | Owner
  GET /legacy/visits | List visits | Visit
  DELETE /visits/{visitId}/notes/{noteId} | Delete a note
  PUT /visits/{visitId}/notes/{noteId} | Replace a note
  GET /visits/{visitId}/notes | List the notes of a visit | Note
  POST /visits/{visitId}/notes | Add a note to a visit | Note
  GET /visits/{visitId}/prescriptions | List the prescriptions of a visit
  POST /visits/{visitId}/prescriptions | Prescribe | | drugId dose
  POST /visits/{visitId}/cancel | Cancel a visit | | | Frees the slot of the vet and the room.
  PATCH /visits/{visitId} | Update a visit | Visit | starts_at
  GET /visits/{visitId} | Get a visit | Visit
  POST /visits | Book a visit | Visit | animalId vetId starts_at
  GET /visits | List visits | Visit | day
  GET /vets/{vetId}/visits | List a vet's visits | Visit
  GET /vets/{vetId}/slots | Availability | | day | The times at which the vet is free.
  PUT /vets/{vetId}/absences | Set absences | | | Holidays and sick leave.
  GET /vets/{vetId} | Get a vet | Vet
  GET /vets | List vets | Vet
  GET /me | Get the profile | Vet
  GET /me/visits | Diary | Visit
  GET /drugs/{drugId}/interactions | List interactions
  GET /drugs/{drugId}/stock | Get the stock
  PUT /drugs/{drugId}/stock | Correct the stock | | quantity
  GET /drugs/{drugId} | Get a drug | Drug
  GET /invoices/{invoiceId}/payments | List payments
  POST /invoices/{invoiceId}/payments | Record a payment | | amount
  POST /invoices/{invoiceId}/void | Void an invoice
  GET /invoices/{invoiceId}/document | Download as PDF
  GET /invoices/{invoiceId} | Get an invoice | Invoice
  POST /invoices | Create an invoice | Invoice | visitId due_date
  GET /invoices | List invoices | Invoice | unpaid
  GET /reports/r1 | Revenue by month
  GET /reports/r2 | Waiting times | | | Leaves out visits that bring no revenue, in any month.
  GET /reports/r3 | Revenue by month, vet, room, species and postcode
  GET /lab/orders/{orderId}/results | Get results
  POST /lab/orders | Order a blood test | Order | animalId
  GET /lab/orders | List laboratory orders | Order`;

function operationOf(line: string) {
  const [route, summary, type, inputs = "", description] = line.split("|").map((cell) => cell.trim());
  const [method, path] = route.split(" ");
  const names = inputs.split(" ").filter(Boolean);
  const body = object(Object.fromEntries(names.map((name) => [name, text])), names);
  const operation = {
    summary,
    description,
    deprecated: path.startsWith("/legacy"),
    responses: { 200: json(type ? ref(type) : text) },
    ...(method === "GET" ? { parameters: names.map((name) => ({ name, in: "query" })) } : { requestBody: json(body) }),
  };
  return { method: method.toLowerCase(), path, operation };
}

const paths = {};
for (const { method, path, operation } of OPERATIONS.trim().split("\n").map(operationOf)) {
  paths[path] = { ...paths[path], [method]: operation };
}
const types = ["Animal", "Owner", "Visit", "Vet", "Drug", "Invoice", "Note", "Vaccination", "Order"];

export const CLINIC = spec(paths, Object.fromEntries(types.map((name) => [name, object({ id: text })])));
