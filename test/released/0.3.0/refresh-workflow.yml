# A review does not re-run a pull request's checks. This does, so that an approval turns railcheck green.
name: railcheck refresh

on:
  pull_request_review:
    types: [submitted, edited, dismissed]

permissions:
  actions: write

jobs:
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: OWNER/railcheck@v1
        with:
          command: refresh
          workflow: "railcheck.yml"
