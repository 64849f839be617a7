// What a Dockerfile decides: what the image is built from, holds, runs and opens. How it gets there is left out.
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
  weight: number;
  offset: number;
}

const CHECKING_STAGE = /^(dev|development|tests?|testing|lint)([-_]|$)/i;
/** They describe the image, or put more of the repository's own files into it. */
const IDLE_INSTRUCTION =
  /^(LABEL|MAINTAINER|HEALTHCHECK|WORKDIR|SHELL|STOPSIGNAL) |^COPY (?!--from=\S*[/:]|\. |<<|.*(\.env|secret|\.pem|\.key|\.ssh|\.npmrc| \/etc\/))/i;
/** Variables that stamp a build, or tell tools where things are. */
const IDLE_VARIABLE =
  /(VERSION|COMMIT|SHA\d*|SHA256_\w+|CHECKSUM|REVISION|DATE|EPOCH|HOME|DIR|PATH)$|^(TARGET|BUILD|PYTHON(UN|DONT)|UV_(LINK|COMPILE)|DEBIAN_FRONTEND|LANG|LC_)/;

/** The word that installs, and what follows it. */
const INSTALL =
  /^(?:apt(?:-get)?|apk|yum|(?:micro)?dnf|(?:uv |python3? -m )?pip3?|gem|npm|pnpm|go|cargo)(?: -\S+)* (?:install|add|i) (.*)/;
/** Building the repository's own code, moving files about, and the shell's own words. */
const BUILD_STEP =
  /^(npm|pnpm|yarn|bun|corepack|go|cargo|make|cmake|mvn|gradle|dotnet|uv|poetry|pip3?|bundle|composer|mix|apt(-get)?|apk|\.\/\S+|mkdir|cd|cp|mv|ln|tar|unzip|touch|echo|set|true|exit|sleep|fi|done|esac|\[|test|grep|ls|which|command -v|\S+ --version|chmod (\+x|0?755)|chown|rm)( |$)/;
/** What makes even such a step a decision: outside addresses, the system's own files, checks turned off. */
const REACHES_OUT =
  /:\/\/|\$\(|`|(^|[ >])\/(etc|root|s?bin|usr\/s?bin)\b|(^| )\/( |$)|insecure|untrusted|unauthenticated|trusted-host|no-check|unsafe|registry|index-url|secret|token|\.ssh| (dlx|exec|x) /i;
const SAFEGUARD = /\bnpm ci\b|--(frozen|locked|immutable)|--ignore-scripts|--require-hashes|\bsha\d+sum\b|--verify\b/g;

/** Each instruction as its lines. */
function instructionsIn(source: Source): Piece[][] {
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
}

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
  const command = text
    .replace(/^((if|then|elif|else|do) )+/, '')
    .replace(/^((\w+)=\S*( |$))+/, (all) => (PROTECTIVE.test(all) ? all : ''));
  const safeguards = Array.from(text.matchAll(SAFEGUARD), ([found]) => ({
    key: /ci|frozen|locked|immutable/.test(found) ? 'lockfile' : found,
    goes: `drops ${quote(found)} from the build`,
    weight: 4,
    offset,
  }));
  if (REACHES_OUT.test(text) || (command && !BUILD_STEP.test(command) && !INSTALL.test(command))) {
    const weight = /:\/\/|chmod|sudo|setcap/.test(text) ? 4 : 1;
    return [
      ...safeguards,
      {
        key: withoutMinor(text),
        comes: `now runs ${quote(text)}`,
        goes: `no longer runs ${quote(text)}`,
        weight,
        offset,
      },
    ];
  }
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
    const isIdle = IDLE_VARIABLE.test(name) || value.startsWith('$') || !value;
    // A version's default may pick the base image.
    if (isTuning(name) || (isIdle && !PROTECTIVE.test(name) && !(/VERSION$/.test(name) && /^v?\d/.test(value))))
      return [];
    const key = `${name}=${name.endsWith('VERSION') ? withoutMinor(value) : value}`;
    const comes = `sets ${shorten(name)}${PROTECTIVE.test(name) ? '' : ` to ${quote(value)}`}`;
    return { key, comes, goes: `no longer sets ${shorten(name)}`, weight: PROTECTIVE.test(name) ? 3 : 1, offset };
  });
}

function factsIn(source: Source): Fact[] {
  const stages = shippedStages(instructionsIn(source));
  const names = new Set(stages.map(({ name }) => name));
  return stages.flatMap((stage) => {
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
          const image = rest.replace(/^--\S+ /, '').split(' ')[0] as string;
          const comes = `builds on ${shorten(image.replace(/@sha256:\w+/, ''))}`;
          if (role === 'earlier' && image !== stage.name && names.has(image.toLowerCase())) return [];
          return { key: `${role} ${image}`, image, comes, weight: 3, offset };
        }
        case 'USER':
          return lines === lastUser
            ? fact(`runs as ${shorten(rest)}`, `no longer runs as ${shorten(rest)}`, 5, `${role} ${whole}`)
            : [];
        case 'EXPOSE':
          return fact(`exposes port ${shorten(rest)}`, `no longer exposes port ${shorten(rest)}`, 4);
        case 'RUN':
          return commandsIn(lines).flatMap(commandFacts);
        case 'ENV':
        case 'ARG':
          return variableFacts(rest, offset);
        default:
          return fact(`now has ${quote(whole)}`, `loses ${quote(whole)}`, 2, withoutMinor(whole));
      }
    });
  });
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
  const told = [
    ...now.flatMap((fact) =>
      fact.comes && !oldKeys?.has(fact.key) && !isBumped(fact) ? { ...fact, does: fact.comes, source: after } : [],
    ),
    ...old.flatMap((fact) => (fact.goes && !keys?.has(fact.key) ? { ...fact, does: fact.goes, source: before } : [])),
  ];
  if (!told.length) return undefined;
  const { does, weight, source, offset } = told.reduce((best, one) => (one.weight > best.weight ? one : best));
  return { does, weight, at: source.atLine(source.lineOf(offset)) };
}
