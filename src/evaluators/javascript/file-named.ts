/** The file that `require` means by a name. The folders and the extension may be left out. */
export function fileNamed(name: string, files: readonly string[]): string | undefined {
  const bare = (path: string): string => path.replace(/^.*\/|\.[cm]?js$/g, '');
  const whole = (path: string): string => path.replace(/^\.\//, '');
  return files.find((file) => whole(file) === whole(name)) ?? files.find((file) => bare(file) === bare(name));
}
