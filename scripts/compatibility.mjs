/**
 * Fails if the page uses anything that the oldest browsers we support lack, by MDN's data:
 * `node scripts/compatibility.mjs FOLDER`. TypeScript says whose method a call such as `.at()` is.
 */
import { parse as parseScript } from "acorn";
import { generate, parse as parseStyles, walk } from "css-tree";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative } from "node:path";
import ts from "typescript";

const OLDEST = { safari: 15, safari_ios: 15, chrome: 100, chrome_android: 100 };

/** Newer things that the page may use all the same, and why. */
const EXCUSED = Object.values({
  "polyfills.js stands in": ["javascript.builtins.Array.at", "api.HTMLDialogElement"],
  "the page looks for it first": [
    "api.Navigator.storage",
    "api.Navigator.wakeLock",
    "api.StorageManager",
    "api.WakeLock",
  ],
  "only the worker needs it, and says so when it can't start": ["api.BroadcastChannel"],
  "only polish is lost": [
    "css.properties.accent-color",
    "css.properties.cursor",
    "css.properties.forced-color-adjust",
    "css.properties.overscroll-behavior",
    "css.properties.scrollbar-color",
    "css.properties.scrollbar-width",
    "css.properties.text-wrap",
    "css.at-rules.media.forced-colors",
  ],
}).flat();
/** These only add polish, but a browser that doesn't know one drops the rest of its list too. */
const ALONE = ["focus-visible", "backdrop"];

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const folder = process.argv[2];
const faults = new Set();

/** The browsers that lack a feature, given as a path in MDN's data. */
function lacking(feature) {
  const support = feature.split(".").reduce((it, key) => it?.[key], data)?.__compat?.support;
  if (!support || EXCUSED.some((it) => `${feature}.`.startsWith(`${it}.`))) return [];
  const number = (version) => parseFloat(String(version).replace("≤", ""));
  const has = (browser) => (it) =>
    !(it.flags || it.prefix || it.alternative_name) &&
    number(it.version_added) <= OLDEST[browser] &&
    !(number(it.version_removed) <= OLDEST[browser]);
  return Object.keys(OLDEST).filter((browser) => ![support[browser]].flat().some(has(browser)));
}

function check(file, line, feature) {
  const browsers = lacking(feature).map((browser) => `${browser} ${OLDEST[browser]}`);
  if (browsers.length) fault(file, line, `${feature} is not in ${browsers.join(", ")}`);
}

function fault(file, line, text) {
  faults.add(`${relative(folder, file)}:${line}: ${text}`);
}

/** Where MDN files the functions and units of CSS, by name. */
const TYPES = new Map();
(function index(entry, path) {
  for (const [name, inner] of Object.entries(entry).filter(([name]) => name !== "__compat")) {
    if (!TYPES.has(name) || TYPES.get(name).length > `${path}.${name}`.length) {
      TYPES.set(name, `${path}.${name}`);
    }
    index(inner, `${path}.${name}`);
  }
})(data.css.types, "css.types");
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

/** The features that a declaration needs. */
function needs({ property, value }) {
  const own = `css.properties.${property}`;
  const found = [own];
  walk(value, (node) => {
    if (node.type === "Identifier") found.push(`${own}.${node.name}`);
    if (node.type === "Function") found.push(TYPES.get(node.name) ?? `${own}.${node.name}`);
    if (node.type === "Operator" && property === "content") found.push(`${own}.alt_text`);
    if (node.type === "Dimension") {
      const unit = UNITS.find(([start]) => start.test(node.unit))?.[1] ?? node.unit;
      found.push(`css.types.length.${unit}`);
    }
    if (["start", "end"].includes(node.name)) found.push(`${own}.flex_context.start_end`);
  });
  return found;
}

function checkStyles(file) {
  const options = { positions: true, parseCustomProperty: true };
  options.onParseError = ({ line, message }) => fault(file, line, message);
  walk(parseStyles(readFileSync(file, "utf8"), options), function (node, item) {
    const need = (feature) => check(file, node.loc.start.line, feature);
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Atrule") need(`css.at-rules.${node.name}`);
    if (node.type === "Feature") need(`css.at-rules.media.${node.name.replace(/^m..-/, "")}`);
    if (node.type === "FeatureRange") need("css.at-rules.media.range_syntax");
    if (node.type === "Rule" && this.rule) need("css.selectors.nesting");
    if (/^-(webkit|moz)-/.test(node.name ?? node.property)) return; // Meant for one browser.
    if (/^Pseudo\w+Selector$/.test(node.type)) {
      // In `:is()`, what a browser doesn't know is passed over.
      const list = generate(this.rule.prelude).replace(/:is\([^()]*\)/g, "");
      const spoilsOthers = list.includes(node.name) && list.includes(",");
      if (spoilsOthers || !ALONE.includes(node.name)) need(`css.selectors.${node.name}`);
    }
    if (node.type === "Declaration") {
      const other = [item.prev, item.next].map((it) => it?.data.property);
      const hasFallback = other.includes(`-webkit-${node.property}`) || other[0] === node.property;
      if (!hasFallback) needs(node).forEach(need);
    }
  });
}

/** Syntax of 2022 and before that some of the browsers lack. Anything later doesn't parse. */
function newSyntax(node) {
  const inFunction = ts.findAncestor(node, ts.isFunctionLike);
  if (node.kind === ts.SyntaxKind.AwaitKeyword || ts.isAwaitExpression(node)) {
    // Safari has it, but can throw when such a module is imported twice: WebKit bug 242740.
    return !inFunction && "top-level await";
  }
  if (ts.isClassStaticBlockDeclaration(node)) return "a static block";
  return ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text) && "lookbehind";
}

/** Where MDN may file a name that TypeScript's own library declares. */
function featuresOf(name, declaration, type) {
  const owner = declaration.parent.name?.text ?? declaration.parent.parent?.name?.text;
  const owners = [owner, type?.getSymbol()?.name].filter(Boolean);
  const places = owners.flatMap((each) => {
    const plain = each.replace(/^Readonly|Constructor$/g, "");
    const global = /^Window/.test(plain) ? [`api.${name}`, `api.Window.${name}`] : [];
    const member = `api.${plain}.${name}${ts.isTypeLiteralNode(declaration.parent) ? "_static" : ""}`;
    return [...global, member, `javascript.builtins.${plain}.${name}`];
  });
  return type ? places : [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
}

function checkScripts(files) {
  const lib = ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"];
  const options = { allowJs: true, strict: true, lib, types: [], module: ts.ModuleKind.ESNext };
  const program = ts.createProgram(files, { ...options, target: ts.ScriptTarget.ESNext });
  const checker = program.getTypeChecker();
  for (const file of files) {
    const source = program.getSourceFile(file);
    const grammar = basename(file) === "too-old.js" ? [5, "script"] : [2022, "module"];
    try {
      parseScript(source.text, { ecmaVersion: grammar[0], sourceType: grammar[1] });
    } catch ({ loc, message }) {
      fault(file, loc.line, message);
    }
    (function visit(node) {
      const line = () => source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      const syntax = newSyntax(node);
      if (syntax) fault(file, line(), `${syntax} is not safe in safari 15`);
      const declaration =
        ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations?.[0];
      if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
        const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
        const type =
          isMember && checker.getTypeAtLocation(node.parent.expression).getNonNullableType();
        for (const each of featuresOf(node.text, declaration, type || undefined)) {
          check(file, line(), each);
        }
      }
      ts.forEachChild(node, visit);
    })(source);
  }
}

const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
files.filter((name) => name.endsWith(".css")).forEach(checkStyles);
checkScripts(files.filter((name) => name.endsWith(".js")));
for (const each of faults) console.error(each);
process.exitCode = faults.size ? 1 : 0;
