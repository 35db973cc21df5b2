name: CI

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
  checks:
    runs-on: ubuntu-latest
    # In a container the script runs as root, so it can install TeX and Chromium from Debian.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Trust the checkout, which another user owns
        run: git config --global --add safe.directory '*'
      - name: Install the second Python
        run: pip install uv && uv python install 3.13
      - run: .ci/run
