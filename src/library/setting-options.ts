import { inputOf, type Input } from '../run/settings/inputs';
import { SETTING_NAMES, type Settings } from '../run/settings/settings';
import { SETTINGS } from '../run/settings/table';

/** The settings as options. Only those in `SETTING_OPTIONS` are accepted and published. */
export type SettingOptions = { readonly [Name in keyof Settings]?: NonNullable<Settings[Name]> };

export const SETTING_OPTIONS = SETTING_NAMES.filter((name) => SETTINGS[name].help);

/**
 * The published types must stand alone. This replaces the import of `SettingOptions` in the text of `api.d.ts`
 * by that interface, written out from the table of settings.
 */
export function withSettingOptions(declarations: string): string {
  const members = SETTING_OPTIONS.map((name) => {
    const { type, help } = inputOf(SETTINGS[name], name);
    const usual = (type.default ?? null) === null ? '' : `\n   * @default ${JSON.stringify(type.default)}`;
    return `  /**\n   * ${help}${usual}\n   */\n  readonly ${name}?: ${typeText(type)};\n`;
  });
  return declarations.replace(/^import type .*$/m, () => `interface SettingOptions {\n${members.join('')}}`);
}

function typeText({ type, enum: values, properties, additionalProperties }: Input['type']): string {
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (type !== 'object') return type === 'integer' ? 'number' : String(type);
  if (!properties) return `Readonly<Record<string, ${typeText(additionalProperties as Input['type'])}>>`;
  const members = Object.entries(properties).map(
    ([name, member]) => `readonly ${name}: ${typeText(member as Input['type'])}`,
  );
  return `{ ${members.join('; ')} }`;
}
