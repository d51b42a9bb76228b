packages:
  - packages/*
  - apps/*
allowBuilds:
  esbuild: false
# `npm run setup` installs. An implicit install before `pnpm exec` would also run the root `prepare` script.
verifyDepsBeforeRun: false
