import { describe, expect, it } from 'vitest';
import { roleOf } from '../../src/points/roles.js';
import { find } from './find.js';

const ROLES = {
  ci: `.github/workflows/test.yml .github/actions/sample/action.yml .gitlab-ci.yml .circleci/config.yml Jenkinsfile
    build/azure-pipelines.yml eng/pipelines/release.yml .github/workflows/secrets.yml`,
  secret: '.env api/.env.production certs/site.key config/secrets.yml id_ed25519 secrets/token secrets/db_password.txt',
  migration: `db/migrate/2027_create_lab_tests.rb shop/migrations/0002_cart.py alembic/versions/a1_auth.py sql/V2__cart.sql
    drizzle/0001_cart.sql Data/Migrations/Init.cs migrations/0007_add_ab_test.sql db/_migrations/versions/1_a.py
    prisma/migrations/1_add_email_templates/migration.sql`,
  infrastructure: `Dockerfile api/Dockerfile.prod docker-compose.yml envs/dev/main.tf k8s/api.yaml fly.toml infra/stack.ts
    charts/shop/templates/secret.yaml config/environments/production.rb appsettings.Production.json
    terraform/launch_template.tf cloudformation/template.yaml k8s/pod-template.yaml
    chart/templates/role.yaml chart/values.yaml helm-chart/templates/role.yaml manifests/base/api.yaml`,
  auth: `src/auth/token.ts src/useAuth.ts Api/OAuthClient.cs app/(auth)/sign-in.tsx shop/permissions.py
    java/com/example/Jwt.java src/main/java/de/demo/auth/Guard.java src/secrets/vault.ts
    app/policies/order_policy.rb app/Policies/OrderPolicy.php pkg/authserver/token.go src/TwoFactor.ts src/csrf.py
    lib/mfa.rb lib/totp.rb lib/acl.rb src/saml.go src/sso.go src/oidc.go src/password.go src/AccessControl/a.cs`,
  payment: 'src/payments/charge.go app/billing_service.rb src/checkout/total.ts stripe/authorize.rb',
  undefined: `src/author.ts src/authority.ts src/payload.ts src/secretary.ts src/oracle.ts cmd/checkout.go src/login_shell.rs
    .ddev/Dockerfile .env.example .env.template .env.local.sample example.env Dockerfile.dev docker-compose.test.yml
    .devcontainer/Dockerfile .vscode/auth.js docs/auth/flow.ts test/auth/login.test.ts tests/certs/site.key
    templates/ci/.github/workflows/ci.yml templates/migrations/001.sql examples/terraform/main.tf src/auth/README.md
    src/auth/login.css src/infrastructure/orders.ts shop/migrations/__init__.py cmd/migrate/main.go secrets/README.md
    app/(main)/settings/migrations/steps.ts evals/tasks/login.ts
    app/(auth)/welcome/page.tsx locales/en/credentials.json crates/deployment/Cargo.toml config/product.yml
    components/Migrations/List.tsx migrations/1_cart.test.ts src/auth/telemetry.ts src/auth/Login.stories.tsx
    scanner/data/rbac.py test-servers/src/oauth.ts web/chart/colours.json k8s/secret-template.yaml
    clients/sample-app/Dockerfile compose.localnet.yaml infra/prod/modules.lock.json
    rbac/mix.exs rbac/config/runtime.exs Shop.Tests.Common/Login.cs wasm/itest/login.ts
    api/openapi.credentials.yaml loaders_with_authentication/art.ts`,
};

describe.each(Object.entries(ROLES))('the role is %s', (role, paths) => {
  it.each(paths.split(/\s+/))('for %s', (path) => expect(String(roleOf(path))).toBe(role));
});

it("a policy's trigger applies to any path", async () => {
  const trigger = { paths: ['examples/api/**'], impact: 'ordinary', matches: (path) => path.includes('api') };
  const { points } = await find({}, { 'examples/api/cart.md': 'a\n', 'docs/intro.md': 'b\n' }, { triggers: [trigger] });
  expect(points).toMatchObject([{ impact: 'ordinary', covers: [[{ file: 'examples/api/cart.md' }]] }]);
});
