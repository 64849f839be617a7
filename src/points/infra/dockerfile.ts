// What a Dockerfile decides: what the image is built from, holds, runs and opens. How it gets there is left out.
import { oncePer } from '../../collections.js';
import { scanOutComments } from '../../parse/blank.js';
import type { Source } from '../../parse/source.js';
import { quote, shorten } from '../../words.js';
import { linePieces, type Piece } from '../difference.js';
import type { Edit } from '../edits.js';
import { isTuning, PROTECTIVE } from './setting.js';
import { isBump, withoutMinor } from './versions.js';

interface Fact {
  /** What is compared. */
  key: string;
  /** What to say when it comes, and when it goes. With nothing to say, that is routine. */
  comes?: string;
  goes?: string;
  image?: string;
  /** Its key is a name, "=" and a version. To name a version for the first time is a pin. */
  isVersion?: boolean;
  weight: number;
  offset: number;
}

const LONGEST_IMAGE = 500;
const CHECKING_STAGE = /^(dev|development|tests?|testing|lint)([-_]|$)/i;
/** They describe the image, or put more of the repository's own files into it. */
const IDLE_INSTRUCTION =
  /^(LABEL|MAINTAINER|HEALTHCHECK|WORKDIR|SHELL|STOPSIGNAL) |^COPY (?!--from=\S*[/:]|\. |<<|.*(\.env|secret|\.pem|\.key|\.ssh|chown .* \/(etc|usr|s?bin)?( |$)|\.npmrc| \/etc\/))/i;
/** The word that installs, and what follows it. */
const INSTALL =
  /^(?:apt(?:-get)?|apk|yum|(?:micro)?dnf|(?:uv |python3? -m )?pip3?|uv tool|gem|npm|pnpm|go|cargo)(?: -\S+)* (?:install|add|i) (.*)/;
/** What makes a command a decision: outside addresses, users and rights, the system's own config, checks turned off. */
const REACHES_OUT =
  /:\/\/|^sudo |\b(setcap|usermod|chpasswd)\b|chmod (-R )?(\S*\+\w*[sw]|[0-7]?[0-7]{2}[2367]\b|[2-7][0-7]{3})|(^|[ >])\/etc(?!\/apt\/apt\.conf)\b|insecure|untrusted|unauthenticated|trusted-host|no-check|unsafe|--registry|index-url|\.ssh|chown .* \/(etc|usr|s?bin)?( |$)|^(ba)?sh( -\w*)?$/i;
/** They only start the real program. */
const STARTER = /^(\S*\/)?((ba)?sh|exec|tini|dumb-init|-c|--)$/;
const SAFEGUARD = /\bnpm ci\b|--(frozen|locked|immutable)|--ignore-scripts|--require-hashes|\bsha\d+sum\b|--verify\b/g;

/** Each instruction as its lines. */
const instructionsIn = oncePer((source: Source): Piece[][] => {
  const instructions: Piece[][] = [];
  let heredoc: string | undefined;
  for (const line of linePieces(scanOutComments(source))) {
    const last = instructions.at(-1);
    if (heredoc === line.text) heredoc = undefined;
    else if (last && (heredoc || last.at(-1)?.text.endsWith('\\'))) last.push(line);
    else instructions.push([line]);
    heredoc ??= /^(?:RUN|COPY) .*<<-?["']?([^\s"'<]+)/.exec(line.text)?.[1];
  }
  return instructions;
});

function joinLines(lines: Piece[]): string {
  return lines.map(({ text }) => text.replace(/ ?\\$/, '')).join(' ');
}

/** The stages, without those for tests and development, unless the image is built from one of them. */
function shippedStages(instructions: Piece[][]): { name: string; instructions: Piece[][] }[] {
  const used = new Set<string | undefined>();
  const stages: ReturnType<typeof shippedStages> = [];
  let end = instructions.length;
  let mayUseAny = false;
  for (let start = end - 1; start >= 0; start--) {
    const first = joinLines(instructions[start] as Piece[]);
    if (start && !/^FROM /i.test(first)) continue;
    const name = / AS (\S+)$/i.exec(first)?.[1]?.toLowerCase() ?? '';
    const stage = instructions.slice(start, end);
    end = start;
    if (stages.length && CHECKING_STAGE.test(name) && !used.has(name) && !mayUseAny) continue;
    stages.push({ name, instructions: stage });
    const code = stage.map(joinLines).join('\n').toLowerCase();
    for (const [, parent] of code.matchAll(/\bfrom(?:=| (?:--\S+ )?)([^\s,]+)/g)) {
      // A stage that is picked by a variable or by its number may be any.
      mayUseAny ||= /^\d+$|^\$/.test(parent as string);
      used.add(parent);
    }
  }
  return stages.reverse();
}

/** The commands of a RUN, each on the line where it starts. */
function commandsIn(lines: Piece[]): Piece[] {
  const commands: Piece[] = [];
  let isOpen = false;
  for (const { text, offset } of lines) {
    for (const [index, part] of text
      .replace(/^RUN |--mount=type=(cache|bind)\S*|<<\S+$|\\$/gi, '')
      .split(/&&|\|\|?|;/)
      .entries()) {
      const words = part.trim();
      if (index) isOpen = false;
      if (!words) continue;
      if (isOpen) (commands.at(-1) as Piece).text += ` ${words}`;
      else commands.push({ text: words, offset });
      isOpen = true;
    }
    isOpen &&= text.endsWith('\\');
  }
  return commands;
}

function commandFacts({ text, offset }: Piece): Fact[] {
  const command = text.replace(/^((if|then|elif|else|do) )+/, '').replace(/^(\w+=\S*( |$))+/, '');
  const safeguards = Array.from(text.matchAll(SAFEGUARD), ([found]) => ({
    key: /ci|frozen|locked|immutable/.test(found) ? 'lockfile' : found,
    goes: `drops ${quote(found)} from the build`,
    weight: 4,
    offset,
  }));
  if (REACHES_OUT.test(text))
    return [...safeguards, { key: withoutMinor(text), comes: `now runs ${quote(text)}`, weight: 4, offset }];
  if (command.includes('--only-upgrade')) return safeguards;
  const words =
    INSTALL.exec(command)?.[1]
      ?.replace(/(^| )-[rce] \S+/g, '')
      .split(' ') ?? [];
  const packages = words.flatMap((word) => /^["']?(@?[a-z][\w./+-]*)/i.exec(word)?.[1] ?? []);
  return [
    ...safeguards,
    ...packages.map((name) => ({ key: `package ${name}`, comes: `installs ${shorten(name)}`, weight: 2, offset })),
  ];
}

function variableFacts(text: string, offset: number): Fact[] {
  const pairs = text.replace(/^(\w+) (?!\w+=)/, '$1=').match(/(?:[^\s"]|"[^"]*")+/g) ?? [];
  return pairs.flatMap((pair) => {
    const [name = '', value = '$'] = pair.replaceAll('"', '').split(/=(.*)/);
    if (value.startsWith('$') || !value || isTuning(name)) return [];
    const isProtective = PROTECTIVE.test(name) || /^(NODE|RAILS|APP)_ENV$/.test(name);
    // A version's default may pick the base image.
    if (!isProtective && !(/VERSION$|IMAGE$/.test(name) && /\d/.test(value))) return [];
    const comes = `sets ${shorten(name)}${PROTECTIVE.test(name) ? '' : ` to ${quote(value)}`}`;
    if (!isProtective) return { isVersion: true, key: `${name}=${withoutMinor(value)}`, comes, weight: 1, offset };
    return { key: `${name}=${value}`, comes, goes: `no longer sets ${shorten(name)}`, weight: 3, offset };
  });
}

const imageName = (image: string): string => shorten(image.replace(/@sha256:\w+/, ''));

/** Fills in the defaults of the arguments above the first stage, which only FROM can use. */
function fillerFor(instructions: Piece[][]): (text: string) => string {
  const defaults = new Map<string, string>();
  const filled = (text: string): string =>
    text.replace(/\$\{?(\w+)\}?/g, (variable, name) => defaults.get(name) ?? variable);
  for (const line of instructions.map(joinLines)) {
    if (/^FROM /i.test(line)) break;
    const [, name, value] = /^ARG (\w+)=["']?([^\s"']+)/i.exec(line) ?? [];
    if (name && value) defaults.set(name, filled(value).slice(0, LONGEST_IMAGE));
  }
  return filled;
}

function factsIn(source: Source): Fact[] {
  const all = instructionsIn(source);
  const [stages, filled] = [shippedStages(all), fillerFor(all)];
  const names = new Set(stages.map(({ name }) => name));
  // What the other stages install only builds the image.
  const shipped = new Set([stages.at(-1)?.name]);
  for (const { name, instructions } of stages.toReversed())
    if (shipped.has(name))
      shipped.add(/^FROM (?:--\S+ )?(\S+)/i.exec(joinLines(instructions[0] ?? []))?.[1]?.toLowerCase());
  return stages.flatMap((stage) => {
    const isShipped = stage === stages.at(-1) || (stage.name !== '' && shipped.has(stage.name));
    const lastUser = stage.instructions.findLast((lines) => /^USER /i.test(joinLines(lines)));
    return stage.instructions.flatMap((lines): Fact | Fact[] => {
      const whole = joinLines(lines);
      const [, word = '', rest = ''] = /^(\S+) ?(.*)/.exec(whole) ?? [];
      const { offset } = lines[0] as Piece;
      const fact = (comes: string, goes: string, weight: number, key = whole): Fact => ({
        key,
        comes,
        goes,
        weight,
        offset,
      });
      const role = stage === stages.at(-1) ? 'last' : 'earlier';
      if (IDLE_INSTRUCTION.test(whole)) return [];
      switch (word.toUpperCase()) {
        case 'FROM': {
          const image = filled(rest.replace(/^--\S+ /, '').split(' ')[0] as string);
          const comes = `builds on ${imageName(image)}`;
          if (role === 'earlier' && image !== stage.name && names.has(image.toLowerCase())) return [];
          return { key: `${role} ${image}`, image, comes, weight: 3, offset };
        }
        case 'USER':
          return lines === lastUser
            ? fact(`runs as ${shorten(rest)}`, `no longer runs as ${shorten(rest)}`, 5, `${role} ${whole}`)
            : [];
        case 'EXPOSE':
          return fact(`exposes port ${shorten(rest)}`, `no longer exposes port ${shorten(rest)}`, 4);
        case 'CMD':
        case 'ENTRYPOINT': {
          const words = rest.match(/[^\s"',[\]]+/g) ?? [];
          const [program, ...options] = words.slice(words.findIndex((one) => !STARTER.test(one)));
          const opening = options.filter(
            (option) => /^-.*(inspect|host|bind)/.test(option) || (option.startsWith('-') && PROTECTIVE.test(option)),
          );
          return { key: `starts ${program} ${opening}`, comes: `now starts with ${quote(rest)}`, weight: 2, offset };
        }
        case 'RUN':
          return commandsIn(lines)
            .flatMap(commandFacts)
            .filter(({ key }) => isShipped || !key.startsWith('package '));
        case 'ENV':
        case 'ARG':
          return variableFacts(rest, offset);
        default:
          // Of the files that it copies, only a registry's login matters.
          if (/^COPY (?!.*(--from|\.env|secret|\.pem|\.key|\.ssh|\/etc\/)).*\.npmrc/i.test(whole))
            return fact(`now has ${quote(whole)}`, '', 2, `${stage.name} copies .npmrc`);
          // One file less in the image opens nothing, unless it is the system's config.
          return fact(
            `now has ${quote(whole)}`,
            /^COPY (?!.* \/etc\/)/i.test(whole) ? '' : `loses ${quote(whole)}`,
            2,
            // A stage may be renamed.
            withoutMinor(whole.replace(/--from=(\S+)/, (flag, stage) => (names.has(stage.toLowerCase()) ? '' : flag))),
          );
      }
    });
  });
}

/** Its last stage is named for development or tests, or only waits for someone to open a shell in it. */
export function isWorkbench(source: Source): boolean {
  const stages = shippedStages(instructionsIn(source));
  const last = stages.at(-1);
  const waits = (lines: Piece[]): boolean =>
    /^CMD\W+(tail\W+f\W+dev\/null|sleep\W+infinity)\W*$/.test(joinLines(lines));
  // Of several stages, a build may pick an earlier one.
  if (CHECKING_STAGE.test(last?.name ?? '')) return stages.length === 1;
  return Boolean(last?.instructions.some(waits)) && !/^ENTRYPOINT /im.test(source.text);
}

/** The weightiest thing that the edit decides. Undefined when it decides nothing. */
export function dockerfileEdit(before: Source, after: Source): Omit<Edit, 'path'> | undefined {
  const [old, now] = [factsIn(before), factsIn(after)];
  const [oldKeys, keys] = [old, now].map((facts) => new Set(facts.map(({ key }) => key)));
  const oldImages = old.filter(({ image }) => image).slice(0, 100);
  const isBumped = ({ key, image }: Fact): boolean =>
    Boolean(image) &&
    oldImages.some(
      (one) => isBump(one.key, key) || (key.startsWith('earlier') && isBump(one.image as string, image as string)),
    );
  const isPin = ({ key, isVersion }: Fact): boolean =>
    Boolean(isVersion) && !old.some((one) => one.key.startsWith(key.replace(/=.*/, '=')));
  const told = [
    ...now.flatMap((fact) =>
      fact.comes && !oldKeys?.has(fact.key) && !isBumped(fact) && !isPin(fact)
        ? { ...fact, does: fact.comes, source: after }
        : [],
    ),
    ...old.flatMap((fact) => (fact.goes && !keys?.has(fact.key) ? { ...fact, does: fact.goes, source: before } : [])),
  ];
  if (!told.length) return undefined;
  const { does, weight, source, offset, image } = told.reduce((best, one) => (one.weight > best.weight ? one : best));
  const former = image && oldImages.find(({ key }) => !keys?.has(key))?.image;
  return {
    does: former ? `${does} in place of ${imageName(former)}` : does,
    weight,
    at: source.atLine(source.lineOf(offset)),
  };
}
