import { expect, it } from 'vitest';
import { lines } from './find.js';

const migration = (...operations) =>
  `from django.db import migrations, models\n\nclass Migration(migrations.Migration):\n    dependencies = []\n    operations = [${operations.join(',\n')}]\n`;
const field = (type, rest, model = 'order') =>
  `migrations.${type}(model_name="${model}", name="state", field=models.CharField(${rest}))`;
const CREATES = `migrations.CreateModel(name='Order', fields=[('state', models.CharField(max_length=9, null=True))])`;
const LABELLED = field('AlterField', 'null=True, choices=[("a", "A")], help_text="Now", max_length=9');

async function judged(head, ...earlier) {
  const base = Object.fromEntries(earlier.map((one, at) => [`shop/migrations/000${at}_a.py`, migration(one)]));
  const [line] = await lines(base, { 'shop/migrations/0009_b.py': head });
  return line.replace(/ migration .* is a new migration/, '');
}

it.each([
  ['choices and help', migration(LABELLED)],
  ['options', migration('migrations.AlterModelOptions(name="order", options={"ordering": ["state"]})')],
  ['nothing, as a merge does', migration()],
])('is low when it alters only %s', async (_, head) => {
  expect(await judged(head, CREATES)).toBe('low that changes nothing in the database');
});

it.each([
  ['a length', migration(field('AlterField', 'max_length=5, null=True')), [CREATES]],
  ['null', migration(LABELLED, field('AlterField', 'max_length=9')), [CREATES]],
  ['a field of another model', migration(field('AlterField', 'max_length=9, null=True', 'cart')), [CREATES]],
  ['what a later migration set', migration(LABELLED), [CREATES, field('AlterField', 'max_length=20')]],
  [
    'a field that took the name over',
    migration(LABELLED),
    [CREATES, 'migrations.RenameField(model_name="order", old_name="step", new_name="state")'],
  ],
  ['a field that no migration defines', migration(LABELLED), []],
  ['a new field', migration(field('AddField', 'max_length=9, null=True')), [CREATES]],
])('is high when it alters %s', async (_, head, earlier) => {
  expect(await judged(head, ...earlier)).toMatch(/^high that alters the model (order|cart)$/);
});

it.each([
  ['its own operation', migration(LABELLED, 'Backfill()')],
  ['permissions', migration('migrations.AlterModelOptions(name="order", options={"permissions": [("a", "A")]})')],
  ['operations that are added later', `${migration()}    operations += more\n`],
  ['a table of another name', migration('migrations.AlterModelTable(name="order", table="sales")')],
])('is high with %s', async (_, head) => {
  expect(await judged(head, CREATES)).toMatch(/^high/);
});

it('names the model that it creates', async () => {
  expect(await judged(migration(CREATES))).toBe('high that creates the model Order');
});
