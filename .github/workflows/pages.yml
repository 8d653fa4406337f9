# Checks every change, and publishes the main branch. Once, set Settings > Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: false

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
      - name: Install
        run: python -m pip install '.[browser]' numpy scikit-learn
      - name: Check
        if: github.event_name != 'pull_request'
        run: coursegen check --format github
      # --run executes lessons' code, so keep secrets out of this job. Only pull requests do it, because the main
      # branch never reads their caches.
      - name: Check, and run the lessons' code
        if: github.event_name == 'pull_request'
        run: coursegen check --run --format github

  build:
    if: github.event_name != 'pull_request'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/cache@v6
        with:
          path: .coursegen
          key: coursegen-${{ github.sha }}
          restore-keys: coursegen-
      - uses: actions/configure-pages@v6
        id: pages
      - name: Install
        run: python -m pip install .
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: coursegen build --base-url "$BASE_URL" -o output
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
