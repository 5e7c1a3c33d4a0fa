/** The id of one client's own copy of a server, such as `files#7`. */
export const copyId = (server: string, client: number) => `${server}#${client}`;

/** The id without a client's number. All copies of a server share its log. */
export const baseId = (id: string) => id.replace(/#\d+$/, "");
