name: railcheck

on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # edited: a new base or description
  merge_group:

permissions:
  contents: read
  pull-requests: write # to read reviews, and to keep one comment up to date

jobs:
  guardrails:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: OWNER/railcheck@v1
