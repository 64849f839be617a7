# railcheck reads this file from the base branch, so a change cannot set its own rules.
# "railcheck explain" shows every setting and where it comes from.
version: 1

approvals:
  # With "author", your own review comment "/railcheck approve" counts.
  accept: [review]

# mode: autonomous-guardrailed # or interactive, or fully-agentic
# agents: { assume: true } # if agents here commit under your own name
# caps: { files: 60, lines: 3000 }
# ignore: ["test/fixtures/**"]
