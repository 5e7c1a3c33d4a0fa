/** A page's links, as indexes into the list of pages. */
export interface Leads {
  menus: number[][];
  links: number[];
  next: number | undefined;
}

const HEAD = -1;

/**
 * The order in which a reader would go through a site: by its "next" links where it has them, else as its menus list
 * the pages, else each page after the first that mentions it. Page 0 is where the scrape began.
 */
export function readingOrder(pages: Leads[], startsAtTop: boolean): number[] {
  const after = new Map<number, number | undefined>([[HEAD, undefined]]);
  const before = new Map<number, number>();
  const placed: number[] = [];
  let last = HEAD;
  const place = (page: number, previous: number) => {
    const following = after.get(previous);
    after.set(previous, page).set(page, following);
    before.set(page, previous);
    if (following === undefined) last = page;
    else before.set(following, page);
    placed.push(page);
  };
  const placeMenu = (menu: number[], owner: number) => {
    const listed = menu.filter((page) => page !== 0 || !startsAtTop);
    const known = listed.find((page) => after.has(page));
    // A menu that lists its own page shows where the others stand. Any other lists what comes under that page.
    let previous = known !== undefined && listed.includes(owner) ? (before.get(known) ?? HEAD) : owner;
    for (const page of listed) {
      if (!after.has(page)) place(page, previous);
      previous = page;
    }
  };

  // Both count pages in the order of their placing. Every menu is followed before any other link.
  let menusDone = 0;
  let linksDone = 0;
  for (const root of pages.keys()) {
    if (!after.has(root)) place(root, last);
    while (linksDone < placed.length) {
      const inMenus = menusDone < placed.length;
      const owner = placed[inMenus ? menusDone++ : linksDone++] ?? 0;
      const { menus = [], links = [] } = pages[owner] ?? {};
      const unplaced = () => [...new Set(links)].filter((page) => !after.has(page));
      const lists = inMenus ? menus.toSorted((a, b) => b.length - a.length) : [unplaced()];
      for (const list of lists) placeMenu(list, owner);
    }
  }

  const order: number[] = [];
  for (let page = after.get(HEAD); page !== undefined; page = after.get(page)) order.push(page);
  return alongNextLinks(order, pages, startsAtTop);
}

function alongNextLinks(order: number[], pages: Leads[], startsAtTop: boolean): number[] {
  const followers = new Set(pages.map(({ next }) => next));
  if (startsAtTop) followers.delete(0);
  const chained = new Set<number>();
  // The second pass is for "next" links that go round in a circle.
  for (const head of [...order.filter((page) => !followers.has(page)), ...order]) {
    for (let page: number | undefined = head; page !== undefined && !chained.has(page); page = pages[page]?.next) {
      chained.add(page);
    }
  }
  return [...chained];
}
