packages:
  - packages/*
linkWorkspacePackages: true
saveWorkspaceProtocol: false
verifyDepsBeforeRun: install
ignoredBuiltDependencies:
  - esbuild
  # Only the WebAssembly of these grammars is used.
  - "@tree-sitter-grammars/tree-sitter-kotlin"
  - "@tree-sitter-grammars/tree-sitter-lua"
  - tree-sitter-elixir
  - tree-sitter-scala
