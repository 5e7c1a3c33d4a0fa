import { type Proxies, proxiesIn } from "@docent/common/net/network";

/** How to reach the hub, from the variables that Hugging Face's own clients read. */
export interface HubAccess {
  endpoint: string;
  token: string;
  proxies: Proxies;
  offline: boolean;
}

export function hubAccess(env: NodeJS.ProcessEnv): HubAccess {
  return {
    endpoint: (env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, ""),
    token: (env.HF_TOKEN || env.HUGGING_FACE_HUB_TOKEN || "").trim(),
    proxies: proxiesIn(env),
    offline: /^(1|true|yes|on)$/i.test(env.HF_HUB_OFFLINE ?? ""),
  };
}

/** A failure that asking again soon would not cure. */
export class Refusal extends Error {}
