import type { LoadedSpec } from "../loading/spec-files.ts";
import { readOperations } from "./operations.ts";
import { nameSchemas } from "./schemas.ts";
import type { Spec } from "./types.ts";

export function buildSpec(source: string, key: string, loaded: LoadedSpec, isFromCode = false): Spec {
  const { root, refs, url, warnings } = loaded;
  const spec: Spec = {
    source,
    key,
    url,
    title: refs.text(refs.resolve(root.info)?.title),
    isSwagger: root.openapi === undefined,
    isFromCode,
    root,
    refs,
    operations: [],
    schemas: [],
    names: new Map(),
    shapes: new Map(),
    warnings: [...warnings],
  };
  const version = refs.text(root.openapi ?? root.swagger);
  if (!/^(2(\.0)*$|3($|\.[012](?!\d)))/.test(version)) {
    spec.warnings.push(
      `version ${version} is not one of 2.0, 3.0, 3.1 and 3.2; it is read as far as it resembles them`,
    );
  }
  for (const $ref of refs.written.keys()) {
    const fault = refs.explain({ $ref });
    if (fault) spec.warnings.push(fault);
  }
  const ids = new Set<string>();
  spec.operations = readOperations(spec, ids);
  nameSchemas(spec, ids);
  spec.warnings = [...new Set(spec.warnings)];
  return spec;
}
