import * as z from "zod";
import { checkEndpoints } from "../engines/api/definitions.ts";
import { callAction } from "./supervisor-client.ts";

const findings = checkEndpoints.output.extend({ notes: z.array(z.string()).default([]) });
export type Findings = z.output<typeof findings>;

/** Where a project's specs, routes and calls disagree. */
export async function checkEndpointsOf(project: string): Promise<Findings> {
  return findings.parse(await callAction("api/check", { project }));
}
