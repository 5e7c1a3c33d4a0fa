packages:
  - packages/*
linkWorkspacePackages: true
saveWorkspaceProtocol: false
verifyDepsBeforeRun: install
ignoredBuiltDependencies:
  - esbuild
