import { z } from 'zod';
import { isJson, type Json } from '../../base/json';

/** The shapes that many drafts have. */
export const TEXT = z.string();
export const TEXTS = z.record(z.string(), z.string());
export const VALUES = z.record(z.string(), z.custom<Json>(isJson));
export const SETTING_EDITS = z.record(z.string(), z.union([z.string(), z.boolean()]));
