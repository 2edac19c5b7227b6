import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { builtinModules } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { execa, execaNode } from 'execa';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(page, 'utf8');
const blocksOf = (page) =>
  [...textOf(page).matchAll(/^```(\w*) ?(\S*)\n(.*?)^```$/gms)].map(([, language, file, body]) => ({
    language,
    file,
    body,
  }));

/** A user's folder, with the package installed and the files of the first run and of one more page. */
const test = base.extend<{ project: (page: string) => string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async project({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'paretoscope-docs-'));
    mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
    symlinkSync(resolve('.'), join(folder, 'node_modules/paretoscope'));
    writeFileSync(
      join(folder, 'node_modules/.bin/paretoscope'),
      `#!/bin/sh\nexec node "${resolve('dist/cli/main.js')}" "$@"\n`,
      { mode: 0o755 },
    );
    await use((page) => {
      for (const { file, body } of [...blocksOf('docs/first-run.md'), ...blocksOf(page)])
        if (file) writeFileSync(join(folder, file), body);
      return folder;
    });
    rmSync(folder, { recursive: true });
  },
});

for (const page of PAGES) {
  const script = blocksOf(page)
    .flatMap(({ language, body }) => (language === 'sh' ? body : []))
    .join('');
  if (script === '') continue;
  test(`the examples of ${page} run`, async ({ project }) => {
    const cwd = project(page);
    const { exitCode, stderr } = await execa('sh', ['-ex', '-c', script], {
      cwd,
      preferLocal: true,
      reject: false,
      env: { XDG_STATE_HOME: join(cwd, '.state') },
    });
    expect(exitCode, stderr).toBe(0);
    expect(stderr).not.toMatch(/^(\S+ )?(warning|error):|No candidate is valid/m);
  });
}

test("the library's types take its examples, and refuse a wrong name", async ({ project }) => {
  const cwd = project('docs/library.md');
  writeFileSync(
    join(cwd, 'wrong.mjs'),
    textOf(join(cwd, 'tune.mjs')).replace('cost: workers / batch', 'price: workers'),
  );
  const flags =
    '--noEmit --pretty false --allowJs --checkJs --strict --skipLibCheck --module nodenext --types node --typeRoots'.split(
      ' ',
    );
  const { stdout } = await execaNode(
    resolve('node_modules/typescript/bin/tsc'),
    [...flags, resolve('node_modules/@types'), 'tune.mjs', 'ask.mjs', 'wrong.mjs'],
    { cwd, reject: false },
  );
  expect(stdout.match(/^\S+?(?=\(\d)/gm), stdout).toEqual(['wrong.mjs']);
});

test('every flag that the docs give to the program exists', async () => {
  const commands = ['', 'run', 'resume', 'try', 'import', 'export', 'compare', 'serve', 'worker'];
  const helps = await Promise.all(
    commands.map((command) => execaNode('dist/cli/main.js', [command, '--help'].filter(Boolean))),
  );
  const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]+/g) ?? [];
  const unknown = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/paretoscope (\w+) ([^`#\n]*)/g)].flatMap(([, command, rest]) => {
      const known = flagsIn(helps[commands.indexOf(command)]?.stdout ?? '');
      return flagsIn(rest)
        .filter((flag) => !known.includes(flag))
        .map((flag) => `${page}: ${command} ${flag}`);
    }),
  );
  expect(unknown).toEqual([]);
});

test('every link in the docs leads somewhere', () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the package has the program, the page and the library, and depends on all that the program imports', async () => {
  const { stdout } = await execa('npm', 'pack --dry-run --json --ignore-scripts --offline'.split(' '));
  const files = Object.values(JSON.parse(stdout))[0].files.map(({ path }) => path);
  const { bin, exports, dependencies } = JSON.parse(textOf('package.json'));
  expect(files).toEqual(
    expect.arrayContaining([
      bin.paretoscope,
      'dist/page/index.html',
      ...Object.values(exports['.']).map((path) => path.slice(2)),
    ]),
  );
  const imported = files
    .filter((path) => path.startsWith('dist/cli/'))
    .flatMap((path) =>
      [...textOf(path).matchAll(/(?:^import [^;]*?from |import\()"((?:@[\w-]+\/)?[\w-]+)["/]/gm)].map(
        ([, name]) => name,
      ),
    );
  expect(imported).toContain('bullmq');
  expect(imported.filter((name) => !(name in dependencies) && !builtinModules.includes(name))).toEqual([]);
});
