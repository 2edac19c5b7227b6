export function download(name: string, content: BlobPart | BlobPart[]): void {
  const url = URL.createObjectURL(new Blob([content].flat(), { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  // The browser reads the blob after the click has returned.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** A name that every file system takes. */
export function fileStem(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? ['problem']).join('-').slice(0, 60);
}
