/** Rows in memory, with the handlers that every kind of row needs. */
export function table(prefix) {
  const rows = new Map();
  let count = 0;
  return {
    rows,
    list: (_request, response) => response.json({ items: [...rows.values()] }),
    create(request, response) {
      const row = { ...request.body, id: `${prefix}_${++count}` };
      rows.set(row.id, row);
      response.status(201).json(row);
    },
    read(request, response) {
      const row = rows.get(request.params.id);
      return row ? response.json(row) : response.sendStatus(404);
    },
  };
}
