// What a label means, in many languages.

/** What the value under a label is. `other` is a label that the table does not know. */
export type Role = keyof typeof NAMES | 'other';

const NAMES = {
  title: `title, topic, area, subject, question, name, título, tema, titel, thema, titre, sujet, titolo, tytuł, тема,
    назва, 标题, 主题, タイトル, 제목`,
  decision: `decision, decided, decision made, decision taken, decision summary, decision statement, final decision,
    the decision, key decision, core decision, design decision, architectural decision, architecture decision,
    what we decided, what was decided, decision text, decision point, decision description, decisión tomada,
    decisão tomada, принятое решение, 决策结果, 最终方案, 决策项, 决策点, 決策內容, 最终决策, decisión, decisão, entscheidung, decyzja,
    décision, decisione, besluit, beslut, karar, keputusan, quyết định, решение, рішення, 决策, 决定, 決定, 決策, 决策内容, 決定事項,
    決定内容, 判断, 결정, 결정 사항, 결정사항, 결정 내용, décision prise, decisione presa, beslissing, beslutning, päätös, rozhodnutí,
    döntés, decizie`,
  choice: `choice, chosen, chose, chosen option, chosen approach, option chosen, selected, selected option,
    decision outcome, resolution, answer, elección, escolha, wahl, choix, wybór, выбор, 选择, 選択, 结论, 結論, 採用, 선택, 채택,
    scelta, вибір, выбрано, gewählt, keuze, option retenue, solution retenue, choix retenu`,
  summary: 'what, summary, what changed, qué, o que, was, что',
  reason: `rationale, reasoning, reason, reasons, why, justification, rational, because, motivation,
    decision drivers, basis, razonamiento, motivación, motivação, fundamento, motivering, perustelu, důvod, 動機, 动机,
    考量, 決策依據, 决策依据, 選定理由, razón, razones, motivo, motivos, justificación, por qué, porqué, razão, justificativa,
    por quê, por que, racional, begründung, grund, warum, uzasadnienie, powód, dlaczego, raison, raisons, pourquoi,
    motivazione, perché, reden, gerekçe, alasan, lý do, обоснование, причина, причины, почему, обґрунтування, 理由, 推理,
    原因, 依据, 根拠, 为什么, 이유, 근거, 사유, 왜, чому, підстава, motif, motivi, motivazioni, ragione, giustificazione, razões,
    gründe, waarom, onderbouwing, begrunnelse, begrundelse, varför, zdůvodnění, indoklás, neden`,
  context: `context, background, problem, problem statement, context and problem statement, issue, root cause,
    trigger, situation, hintergrund, goal, purpose, contexto, problema, kontext, kontekst, contexte, contesto,
    bối cảnh, контекст, проблема, 背景, 上下文, 问题, コンテキスト, 課題, 배경, 맥락, 문제, 컨텍스트, 問題, problème, objectif, objetivo, ziel,
    цель, мета`,
  impact: `consequences, consequence, impact, impacts, implications, implication, trade offs, trade off, tradeoffs,
    tradeoff, benefits, effect, consecuencias, impacto, consequências, konsequenzen, auswirkungen, folgen,
    konsekwencje, conséquences, conseguenze, последствия, влияние, 影响, 影響, 后果, 結果, 영향, 결과, impatto, наслідки, вплив,
    compromis, consecuencia, consequência, konsequenz, 权衡, トレードオフ, 트레이드오프`,
  alternatives: `alts, alt, options, option, considered, candidates, instead of, tried, what we tried, attempts,
    what we considered, tentatives, other ways, versus, vs`,
  who: `decided by, made by, by, author, authors, deciders, decider, decision maker, decision makers, who, actor,
    agent, autor, decidido por, entschieden von, автор, 决策者, 决策人, 決定者, 결정자, 작성자, auteur, autore, décidé par,
    deciso da`,
  status: 'status, state, estado, statut, stato, статус, стан, 状态, 狀態, 状態, ステータス, 상태',
  meta: `date, id, decision id, adr, #, no, nr, when, time, timestamp, ts, created, updated, last updated, tags,
    type, kind, category, phase, confidence, reversibility, reversible, revisable, approved by, requested by,
    reviewed by, reviewer, consulted, informed, supersedes, superseded by, commit, pr, task, session, version,
    priority, fecha, data, datum, дата, 日期, 时间, 日付, 날짜, owner, references, related, links, files, files changed,
    files modified, files affected, affected files, 일자`,
  detail: `implementation, implementation details, implementation notes, details, description, notes, note, changes,
    outcome, result, results, solution, approach, pros, cons, risks, positive, negative, neutral, verification,
    validation, evidence, testing, next steps, follow up, follow ups, more information, confirmation, scope,
    next actions, action items, описание, детали реализации, 实现细节, 实施细节`,
};

/** A longer label is known by a word that starts like one of these: "Design rationale", "Caminos que descartamos". */
const STEMS: Partial<Record<Role, string>> = {
  alternatives: `alternati, альтернат, алтернат, εναλλακτ, vaihtoeh, rejected, rejection, discarded, dismissed, ruled out,
    not chosen, not taken, not selected, why not, pros and cons of, opci, opç, opzion, optionen, opties, opcj, možnost,
    seçenek, phương án, opsi, варианты, варіанти, warianty, descart, rechaz, rejeit, rejet, écart, non retenu, scartat,
    verworf, verworp, abgelehnt, afgewezen, odrzuc, zamítn, reddedil, ditolak, förkast, forkast, отверг, отклон, отброш,
    отказались, відхил, відкин, рассматрива, розгляда, warum nicht, pourquoi pas, perché non, почему не, чому не`,
  reason: 'rationale, reasoning, justifica, begründung, обоснован, обґрунтуван, uzasadnien, motivo d, razón d',
  impact: 'consequences, implications, trade off, tradeoff',
};
/** Labels that no one word gives away: "Options considered", "Other approaches", "Why this one". */
const OPTIONS =
  /(?:option|approache?|solution|path|idea|choice|alt|off|candidate|piste|also|else)s? (?:\w+ )?(?:consid|[eé]valu|explored|weighed|compared|tried|envisag|étudi)|(?:other|considered|evaluated|explored|available|possible|autres?) (?:option|approach|solution|choice|idea|piste)|option \w$|por ?qu[eéê] n(?:o|ão)(?: |$)|^.{0,10}(?:选项|選項|選択肢|[代选選绝他的]方案|他的?解决方案|方案(?:对比|比较|比較)|[代替他別]の?案|替代|[备備候][选選補]|放[弃棄]|否[决決]|却下|不採用|未[采採]用|見送|대안|기각|선택지|옵션|후보).{0,8}$/;
const WHY =
  /^(?:why|reasons? for|por ?qu[eéê]|warum|pourquoi|perché|почему|чому|dlaczego|waarom) |^(?:为什么|為什麼|なぜ|왜 ).{0,9}$|^.{0,10}(?:理由|原因|根拠|이유|근거)$/;
/** A name that opens with a verb, holds a number or is long is a title. */
const TITLE = /^(?:add|use|drop|keep|remove|enable|disable|replace|log|retry|no) |^(?!why )(?:\D+\d+ \D|(?:\S+ ){7})/;
export const MAX_LABEL_LENGTH = 80;
const MAX_REMEMBERED = 2000;

const rowsOf = (table: Partial<Record<Role, string>>): [string, Role][] =>
  Object.entries(table).flatMap(([role, names]) => names.split(/,\s+/).map((name) => [name, role] as [string, Role]));
const ROLES = new Map(rowsOf(NAMES));
const STEM_ROLES = rowsOf(STEMS).map(([stem, role]) => ({ stem: ` ${stem}`, role }));
const remembered = new Map<string, Role>();

function lookUp(written: string): Role {
  const name = written
    .normalize()
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/(?:[(（][^)）]*[)）]|^\d+[.)] |[\s_*`:：?¿.\-\u2190-\u2bff\ud800-\udfff]|\ufe0f)+/g, ' ')
    .trim();
  // "Decision / Решение" and "Context and goal" are named by their first part.
  const known = ROLES.get(name) ?? ROLES.get(name.replace(/ ?[/&].*|(?<=^context[eo]?) (?:and|et|y|e) .*/, ''));
  if (known || TITLE.test(name)) return known ?? 'other';
  const spaced = ` ${name}`;
  const role = OPTIONS.test(name) ? 'alternatives' : STEM_ROLES.find(({ stem }) => spaced.includes(stem))?.role;
  return role !== 'alternatives' && WHY.test(name) ? 'reason' : (role ?? 'other');
}

/** The role of a label, a column or a JSON key, whatever its markup and case. */
export function roleOf(written: string): Role {
  const known = remembered.get(written);
  if (known || written.length > MAX_LABEL_LENGTH) return known ?? 'other';
  const role = lookUp(written);
  if (remembered.size < MAX_REMEMBERED) remembered.set(written, role);
  return role;
}

export type RoleTest = (role: Role | undefined) => boolean;

export const isKnown: RoleTest = (role) => role !== undefined && role !== 'other';
export const isDecision: RoleTest = (role) => role === 'decision' || role === 'choice' || role === 'summary';
export const isReason: RoleTest = (role) => role === 'reason';
export const isWhy: RoleTest = (role) => role === 'reason' || role === 'context';
/** The fields that make something an entry: what was decided, and why. */
export const isCore: RoleTest = (role) => isDecision(role) || isWhy(role);
/** Dates, ids, states and names say nothing about the decision itself. */
export const isMetadata: RoleTest = (role) => role === 'meta' || role === 'status' || role === 'who';
