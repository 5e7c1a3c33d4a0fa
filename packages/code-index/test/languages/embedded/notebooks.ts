/** A notebook as Jupyter saves it. A string is a code cell. */
export function notebookOf(cells, language = "python") {
  const cellOf = (cell) =>
    typeof cell === "string" ? { cell_type: "code", outputs: [], source: cell.split(/(?<=\n)/) } : cell;
  const notebook = { cells: cells.map(cellOf), metadata: { kernelspec: { language } }, nbformat: 4 };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}
