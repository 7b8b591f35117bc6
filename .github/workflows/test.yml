name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  quick:
    name: Lint, types and unit tests on Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    strategy:
      matrix:
        node: ["20.19", "24"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run test:quick

  full:
    name: All tests
    needs: quick
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # As root on Debian, npm test installs the browsers and servers that it needs. With CI=true it skips nothing.
    container:
      image: node:22-bookworm
      # Reaps the processes that the tests end, and gives the browsers enough shared memory.
      options: --init --shm-size 1g
    env:
      # Firefox refuses to run as root in a home folder that another user owns.
      HOME: /root
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
      - run: npm test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results
          path: test-results
          if-no-files-found: ignore
