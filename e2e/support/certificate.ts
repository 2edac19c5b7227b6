import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

/** A new self-signed certificate for a host's name. A process trusts it if NODE_EXTRA_CA_CERTS names `file`. */
export async function certificateFor(host: string, folder: string) {
  const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${host} -keyout key.pem -out cert.pem`;
  await execa('openssl', request.split(' '), { cwd: folder });
  const file = join(folder, 'cert.pem');
  return { file, key: readFileSync(join(folder, 'key.pem')), cert: readFileSync(file) };
}
