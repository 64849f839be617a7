import { describe, expect, it } from 'vitest';
import { createChange } from '../../src/change/change.js';
import { isAgentWorkFile, isInstructionFile, isSpecimen, isTestFile } from '../../src/change/file-kinds.js';
import { EMPTY_SNAPSHOT } from '../../src/git/snapshot.js';
import { openFacts } from '../../src/policies.js';

const { isProduct } = (await openFacts(createChange({ ids: {}, files: [], paths: [], rules: EMPTY_SNAPSHOT }))).change;

const KINDS = [
  {
    test: isSpecimen,
    yes: `examples/a/package.json dotnet/samples/A.cs playground/main.ts test/__fixtures__/a.json vendor/a/b.go
      src/Shop.Samples/A.cs src/Shop.WebApiSample/A.cs pip/_vendor/auth.py templates/package.json tests/fixtures/test_a.py samples/src/main/java/A.java examples/helm/templates/a.yaml`,
    no: `packages/email-templates/package.json src/main/java/de/demo/A.java com/example/A.java tests/templates/test_a.py
      .soe/tracks/demo/state.json openspec/changes/samples/tasks.md charts/shop/templates/job.yaml src/resample/a.py`,
  },
  {
    test: isProduct,
    yes: `src/cart.ts test/cart.test.ts spec/models/cart_spec.rb .github/workflows/docs.yml requirements.txt
      requirements/base.txt CMakeLists.txt src/plans/price.ts src/app/docs/page.tsx docs/CODEOWNERS src/license.ts`,
    no: `.soe/config.json web/.claude/settings.json .specs/features/a/spec.md .squad/team.md .agent-harness/x.json
      README.md LICENSE docs/conf.py docs/requirements.txt specs/001/api.yaml decisions.jsonl Cargo.lock go.sum
      web/pnpm-lock.yaml .gitignore .github/railcheck.yml .github/railcheck.yaml .cursorrules`,
  },
  {
    test: isTestFile,
    yes: `tests/data.json src/cart.spec.tsx cart_test.go test_cart.py spec/cart_spec.rb src/__tests__/cart.js
      spec/dummy/package.json Shop.UnitTests/Cart.cs app/src/androidTest/Cart.kt src/CartTest.java`,
    no: 'src/contest.ts src/latest/index.ts src/Attest.java .github/workflows/test.yml specs/api.yaml migrations/7_ab_test.sql prisma/migrations/7_ab_test/migration.sql src/main/java/de/test/Cart.java',
  },
  {
    test: isInstructionFile,
    yes: `AGENTS.md web/CLAUDE.md GEMINI.md .github/copilot-instructions.md .cursor/rules/style.mdc .windsurfrules
      .clinerules/style.md .claude/rules/testing.md .github/instructions/go.instructions.md`,
    no: 'docs/agents.md templates/AGENTS.md test/fixtures/CLAUDE.md .claude/settings.json',
  },
  {
    test: isAgentWorkFile,
    yes: '.planning/STATE.md apps/web/.gsd/plan.md memory-bank/progress.md .squad/templates/role.md',
    no: 'templates/.squad/team.md test/fixtures/.ralph/log.md planning/STATE.md src/memory-bank.ts src/memory-bank/index.js',
  },
];

describe.each(KINDS.map((kind) => ({ ...kind, name: kind.test.name })))('$name', ({ test, yes, no }) => {
  it.each(yes.split(/\s+/))('holds for %s', (path) => expect(test(path)).toBe(true));
  it.each(no.split(/\s+/))('does not hold for %s', (path) => expect(test(path)).toBe(false));
});
