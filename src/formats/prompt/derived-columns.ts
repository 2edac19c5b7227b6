import { asText, isJsonList, isJsonObject, own, type Json } from '../../base/json';
import { parseJsonOrRepr } from '../../base/parse-json';
import { columnIndex } from '../table/columns';
import type { Table } from '../table/table';

/** After the name of a column of chat messages, this names the assistant's last message. */
export const CHAT_ANSWER = '.answer';

/** A column's cells, with JSON in a text read as JSON, which is how a CSV file holds a list or an object. */
function structuresIn({ rows }: Table, index: number): Json[] {
  return rows.map(({ cells }) => {
    const cell = cells[index] ?? null;
    return typeof cell === 'string' && /^\s*[[{]/.test(cell) ? (parseJsonOrRepr(cell) ?? cell) : cell;
  });
}

function fieldAt(value: Json | undefined, [key, ...rest]: readonly string[]): Json | undefined {
  if (key === undefined) return value;
  return fieldAt(
    isJsonList(value) ? value[Number(key)] : isJsonObject(value) ? own(value, key) : undefined,
    rest,
  );
}

function withColumn(table: Table, name: string, values: readonly (Json | undefined)[]): Table {
  const index = table.columns.includes(name) ? table.columns.indexOf(name) : table.columns.length;
  const columns = table.columns.toSpliced(index, 1, name);
  const rows = table.rows.map((row, at) => ({
    ...row,
    cells: columns.map((_, column) => (column === index ? values[at] : row.cells[column]) ?? null),
  }));
  return { ...table, columns, rows };
}

/** The assistant's role as OpenAI, Gemini and ShareGPT name it. */
const ASSISTANT = /^(?:assistant|model|gpt)$/i;

function roleOf(message: Json | undefined): string {
  return asText(fieldAt(message, ['role']) ?? fieldAt(message, ['from']) ?? '');
}

function isAnswered(chat: Json): chat is readonly Json[] {
  return isJsonList(chat) && ASSISTANT.test(roleOf(chat.at(-1)));
}

/** Whether the column holds chats that end with a message of the assistant. */
export function hasAnsweredChats(table: Table, name: string): boolean {
  const index = columnIndex(table, name);
  return index !== undefined && structuresIn(table, index).some(isAnswered);
}

/** A message's content is a text, or a list of parts that each have one. */
function contentOf(message: Json | undefined): string {
  const content =
    fieldAt(message, ['content']) ?? fieldAt(message, ['parts']) ?? fieldAt(message, ['value']) ?? '';
  return (isJsonList(content) ? content : [content])
    .map((part) => asText(fieldAt(part, ['text']) ?? part))
    .join('\n');
}

function transcriptOf(chat: Json): Json {
  if (!isJsonList(chat)) return chat;
  if (chat.length === 1) return contentOf(chat[0]);
  return chat.map((message) => `${roleOf(message)}: ${contentOf(message)}`).join('\n\n');
}

function withNestedField(table: Table, name: string): Table {
  const [root = '', ...path] = name.replace(/\[(\d+)\]/g, '.$1').split('.');
  const index = columnIndex(table, root);
  if (index === undefined || columnIndex(table, name) !== undefined) return table;
  const values = structuresIn(table, index).map((value) => fieldAt(value, path));
  return values.some((value) => value !== undefined) ? withColumn(table, name, values) : table;
}

/**
 * The table with a column for each of these names that is a nested field, such as `user.name`. If `expected` is the
 * answer of a chat, that answer is taken out of the chat first, so that no template can reach it.
 */
export function withDerivedColumns(table: Table, names: readonly string[], expected = ''): Table {
  const chatName = expected.slice(0, -CHAT_ANSWER.length);
  const index = columnIndex(table, chatName);
  const splits =
    expected.endsWith(CHAT_ANSWER) && !table.columns.includes(expected) && hasAnsweredChats(table, chatName);
  if (!splits || index === undefined) return names.reduce(withNestedField, table);
  const column = table.columns[index] ?? chatName;
  const chats = structuresIn(table, index);
  const answers = chats.map((chat) => (isAnswered(chat) ? contentOf(chat.at(-1)) : null));
  const questions = chats.map((chat) => (isAnswered(chat) ? chat.slice(0, -1) : chat));
  const split = withColumn(withColumn(table, column, questions), expected, answers);
  return withColumn(names.reduce(withNestedField, split), column, questions.map(transcriptOf));
}
