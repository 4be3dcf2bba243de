name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's browsers, which Ubuntu does not carry.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v7
      # The package test clones this checkout, which another user owns.
      - run: git config --global --add safe.directory "$PWD/.git"
      # This installs, checks, builds and tests, so the site that is published is the one that passed.
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/app

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
