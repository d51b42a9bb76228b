name: Release
on:
  push:
    branches: [main]
concurrency: release
permissions:
  contents: write
  pull-requests: write
  # Trusted publishing: npm accepts this workflow's OIDC token, so the repository stores no npm token.
  id-token: write
jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: bash .ci/run
      # Trusted publishing requires each manifest to name the repository that it is published from.
      - run: npm run -s pnpm -- --recursive exec npm pkg set "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - uses: changesets/action@v2
        with:
          version-script: npm run -s release:version
          publish-script: npm run -s release:publish
          github-token: ${{ secrets.GITHUB_TOKEN }}
