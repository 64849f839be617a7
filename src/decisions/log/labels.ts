/** What the value under a label is. `other` is a label that the table does not know. */
export type Role =
  | 'title'
  | 'decision'
  | 'choice'
  | 'summary'
  | 'reason'
  | 'context'
  | 'impact'
  | 'alternatives'
  | 'who'
  | 'meta'
  | 'detail'
  | 'other';

const NAMES: Record<Exclude<Role, 'other'>, string> = {
  title: 'title, topic, area, subject, question, name, título, titel, titre, tytuł, тема, 标题, 主题, タイトル, 제목',
  decision: `decision, decided, decision made, decision taken, decision summary, decision statement, final decision,
    the decision, key decision, design decision, architectural decision, architecture decision, what we decided,
    what was decided, decision text, decision point, decision description, decisión tomada, decisão tomada,
    принятое решение, 决策项, 决策点, 決策內容, 最终决策, decisión, decisão, entscheidung, decyzja, décision,
    decisione, besluit, beslut, karar, keputusan, quyết định, решение, рішення, 决策, 决定, 決定, 決策, 决策内容,
    決定事項, 決定内容, 判断, 결정, 결정 사항`,
  choice: `choice, chosen, chose, chosen option, chosen approach, option chosen, selected, selected option,
    decision outcome, resolution, answer, elección, escolha, wahl, choix, wybór, выбор, 选择, 選択, 结论, 結論, 採用,
    선택`,
  summary: 'what, summary, what changed, qué, o que, was, что',
  reason: `rationale, reasoning, reason, reasons, why, justification, rational, because, motivation, decision drivers,
    basis, razonamiento, motivación, motivação, fundamento, motivering, perustelu, důvod, 動機, 动机, 考量, 決策依據,
    决策依据, 選定理由, razón, razones, motivo, motivos, justificación, por qué, porqué, razão, justificativa,
    por quê, por que, racional, begründung, grund, warum, uzasadnienie, powód, dlaczego, raison, raisons, pourquoi,
    motivazione, perché, reden, gerekçe, alasan, lý do, обоснование, причина, причины, почему, обґрунтування, 理由,
    推理, 原因, 依据, 根拠, 为什么, 이유, 근거`,
  context: `context, background, problem, problem statement, context and problem statement, issue, root cause,
    trigger, situation, hintergrund, goal, purpose, contexto, problema, kontext, kontekst, contexte, contesto,
    bối cảnh, контекст, проблема, 背景, 上下文, 问题, コンテキスト, 課題, 배경, 맥락`,
  impact: `consequences, consequence, impact, impacts, implications, implication, trade offs, trade off, tradeoffs,
    tradeoff, benefits, effect, consecuencias, impacto, consequências, konsequenzen, auswirkungen, folgen,
    konsekwencje, conséquences, conseguenze, последствия, влияние, 影响, 影響, 后果, 結果, 영향, 결과`,
  alternatives: `alternatives, alternative, alts, alt, options, option, considered, rejected, other options,
    instead of, not chosen, ruled out, what we rejected, what was rejected, discarded, descartadas, descartados,
    odrzucone, отвергнуто, отклонено, 却下, 却下案, 不採用, 放弃, 否决, 其他选择, alternativas, alternativa, opciones,
    opções, descartado, alternativen, optionen, verworfen, opcje, alternatywy, альтернативы, варианты, 选项, 選択肢,
    代替案, 备选, 대안`,
  who: `decided by, made by, by, author, authors, deciders, decider, decision maker, decision makers, who, owner,
    actor, agent, autor, decidido por, entschieden von, автор, 决策者, 决策人, 決定者, 결정자`,
  meta: `date, status, id, decision id, adr, #, no, nr, when, time, timestamp, ts, created, updated, last updated,
    tags, type, kind, category, phase, confidence, reversibility, reversible, revisable, approved by, requested by,
    reviewed by, reviewer, consulted, informed, supersedes, superseded by, commit, pr, task, session, version,
    priority, fecha, estado, data, datum, statut, дата, статус, 日期, 时间, 状态, 日付, ステータス, 날짜, 상태`,
  detail: `implementation, implementation details, implementation notes, details, description, notes, note,
    references, related, links, files, files changed, files modified, changes, outcome, result, results, solution,
    approach, pros, cons, risks, positive, negative, neutral, verification, validation, evidence, testing, next steps,
    follow up, follow ups, more information, confirmation, scope, next actions, action items, описание,
    детали реализации, 实现细节, 实施细节`,
};

const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) => names.split(/,\s*/).map((name) => [name, role as Role] as const)),
);

/** Labels built around a known word, such as "Design rationale". The first match wins. */
const FAMILIES: [RegExp, Role][] = [
  [/^(?:add|use|drop|keep|remove|enable|disable|replace|no) /, 'other'],
  [/^why (?:not|rejected)|^reasons? (?:for )?reject|^rejection|^pros and cons of|^option \w$/, 'alternatives'],
  [/^(?:[^ ]+ ){0,2}(?:alternativ(?:es?|as?|en)|alternatywy|альтернатив[^ ]*)(?: [^ ]+){0,3}$/, 'alternatives'],
  [/^(?:considered|rejected|evaluated|discarded) (?:option|approach|solution|path|idea|choice)/, 'alternatives'],
  [
    /^(?:other )?(?:option|approache?|solution|path|idea|choice|alt|trade ?off|also)s? (?:considered|rejected|evaluated)/,
    'alternatives',
  ],
  [/^(?:opciones|opções|opcje|варианты) [^ ]+$|^[^ ]+ (?:opcje|optionen|варианты)$/, 'alternatives'],
  [/^[^ ]{0,6}(?:选项|選択肢|代替案|[代选绝决他]方案|대안)[^ ]{0,3}$/, 'alternatives'],
  [
    /^(?:why|reasons? for|por ?qu[eéê]|warum|pourquoi|почему|dlaczego) |^为什么|^なぜ|^[^ ]{0,4}(?:理由|原因)$/,
    'reason',
  ],
  [/^(?:[^ ]+ ){0,2}(?:rationale|reasoning|justification)(?: [^ ]+){0,3}$/, 'reason'],
  [/^contexto? (?:and|&|y|e) /, 'context'],
  [/^(?:[^ ]+ )?(?:consequences|implications)(?: [^ ]+){0,2}$|^trade ?offs? [^ ]+$/, 'impact'],
];

export const MAX_LABEL_LENGTH = 80;
/** Titles often hold a number; a label has one only in front or in brackets. */
const HOLDS_NUMBER = /^[^(（\d]+\d+[^(（\d]/;
const MAX_REMEMBERED = 2000;
const remembered = new Map<string, Role>();

function lookUp(written: string): Role {
  const name = written
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[(（][^)）]*[)）]|^\d+[.)] /g, '')
    .replace(/(?:[\s_*`:：?¿.\-\u2190-\u2bff\ud800-\udfff]|\ufe0f)+/g, ' ')
    .trim();
  const known = ROLES.get(name) ?? FAMILIES.find(([family]) => family.test(name))?.[1];
  // "Decision / Решение" and "Context & goal" are named by their first part.
  return known ?? ROLES.get(name.split(/ ?[/&] ?/)[0] ?? '') ?? 'other';
}

/** The role of a label, a column or a JSON key, whatever its markup and case. */
export function roleOf(written: string): Role {
  let role = remembered.get(written);
  if (role) return role;
  if (written.length > MAX_LABEL_LENGTH || (HOLDS_NUMBER.test(written) && !written.startsWith('Why '))) return 'other';
  role = lookUp(written);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(written, role);
  return role;
}

export function isReason(role: Role | undefined): boolean {
  return role === 'reason';
}

export function decides(role: Role | undefined): boolean {
  return role === 'decision' || role === 'choice' || role === 'summary';
}

export function explains(role: Role | undefined): boolean {
  return role === 'reason' || role === 'context';
}

export function argues(role: Role | undefined): boolean {
  return decides(role) || explains(role);
}

/** Dates, ids, states and names say nothing about the decision itself. */
export function isIncidental(role: Role | undefined): boolean {
  return role === 'meta' || role === 'who';
}

export function isKnown(role: Role | undefined): boolean {
  return role !== undefined && role !== 'other';
}
