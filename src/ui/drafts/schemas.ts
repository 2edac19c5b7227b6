import { z } from 'zod';

/** The shapes that many drafts have. */
export const TEXT = z.string();
export const TEXTS = z.record(z.string(), z.string());
export const VALUES = z.record(z.string(), z.json());
export const SWITCH = z.boolean();
