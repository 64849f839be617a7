import { isSpecimen, isSupportFile, isTestFile } from './file-kinds.js';
import { inFolder } from './path-patterns.js';

const EDITOR_FOLDER = inFolder('\\.(vscode|idea|vs|zed|devcontainer[\\w-]*|ddev)');
const BUILD_OUTPUT = /(^|\/)(dist|obj|\.next|\.nuxt|\.terraform|cdk\.out|coverage|bin\/(Debug|Release))\/|\.min\.js$/;
/** `.env.example`, `nginx.sample.conf`, `secrets-template.yml`. */
const TEMPLATE_NAME = /(^|[/._-])(example|sample|template|tmpl|tpl|dist)(\.[^/]*)?$/i;
/** These are run whatever they are called, as `launch_template.tf` and a stack's `template.yaml` are. */
const ALWAYS_RUN = /\.([jt]sx?|py|rb|go|rs|java|cs|php|sql|tf|bicep)$|(^|\/)template\.(ya?ml|json)$/;

/** The project's own working files, tests included. */
export function isOwnFile(path: string): boolean {
  return !isSupportFile(path) && !isSpecimen(path) && !EDITOR_FOLDER.test(path) && !BUILD_OUTPUT.test(path);
}

export function isTemplateName(path: string): boolean {
  return TEMPLATE_NAME.test(path) && !ALWAYS_RUN.test(path);
}

/** A file that takes effect: no document, test, template, editor setting or build output. */
export function takesEffect(path: string): boolean {
  return isOwnFile(path) && !isTestFile(path) && !isTemplateName(path);
}

/** The lower-case words of a path or a name, split at punctuation and at capitals: "useOAuth2" has "auth". */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}
