import type { ReactNode } from 'react';

export default function ServedPage(): ReactNode {
  return null;
}
