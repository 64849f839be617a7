# A review does not re-run a pull request's checks. This does, so that an approval turns railcheck green.
name: railcheck refresh

on:
  pull_request_review:
    types: [submitted, edited, dismissed]

permissions:
  actions: write
  contents: read

jobs:
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      # This job may re-run workflows, so it runs the default branch's Action and not the pull request's.
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./
        with:
          command: refresh
