// A worker that gives a Parquet file's stored values as JSON, for Python to write as cells.
// reading/formats/files/arrow.py is its twin in the terminal, and parquet_values.py lists the kinds.

import { parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const ARROW_TIMESTAMP = 10;
const QUARTER_HOUR = 900_000;
const LATEST_DATE = 8.64e15;

// The library's LZ4 decoder fails on an empty page, which a column of nulls has.
const LZ4_RAW = (page, length) => length ? compressors.LZ4_RAW(page, length) : new Uint8Array();

function kindOf(node) {
  return node.element.repetition_type === "REPEATED" ? ["list", itemKind(node)] : itemKind(node);
}

function itemKind({ element, children }) {
  if (!children.length) return leafKind(element);
  const [repeated] = children;
  if (element.converted_type === "MAP") return ["map", kindOf(repeated.children[1])];
  if (element.converted_type === "LIST") {
    const isWrapper = repeated.children.length === 1;
    return ["list", isWrapper ? kindOf(repeated.children[0]) : itemKind(repeated)];
  }
  return ["struct", fieldsOf(children)];
}

const fieldsOf = (nodes) => nodes.map((node) => [node.element.name, kindOf(node)]);

function leafKind({ type, converted_type = "", logical_type, scale }) {
  const [name, unit] = converted_type.split("_");
  const meaning = logical_type?.type ?? name;
  if (type === "INT96") return ["timestamp", DIGITS.NANOS];
  if (meaning === "TIMESTAMP" || meaning === "TIME") {
    return [meaning.toLowerCase(), DIGITS[logical_type?.unit ?? unit]];
  }
  if (meaning === "DATE") return ["date"];
  if (meaning === "DECIMAL") return ["decimal", logical_type?.scale ?? scale ?? 0];
  if (type === "FLOAT" || meaning === "FLOAT16") return ["float32"];
  const byType = {
    DOUBLE: "float64",
    BOOLEAN: "boolean",
    BYTE_ARRAY: "text",
    FIXED_LEN_BYTE_ARRAY: "bytes",
  };
  return [byType[type] ?? "integer"];
}

/** Removes what would make hyparquet convert a value, since it rounds decimals and times. */
function keepAsStored(element) {
  const [kind] = element.num_children ? [] : leafKind(element);
  if (!kind || kind === "integer" || kind === "float32") return;
  element.logical_type = undefined;
  element.converted_type = kind === "text" ? "UTF8" : undefined;
}

/**
 * The time zone of each column that has one other than UTC.
 * Parquet stores instants alone. pandas and Polars put the zone in an Arrow schema, a FlatBuffer.
 */
function zonesOf({ key_value_metadata: pairs }) {
  const encoded = pairs?.find(({ key }) => key === "ARROW:schema")?.value;
  if (!encoded) return [];
  const bytes = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
  const view = new DataView(bytes.buffer);
  const follow = (at) => at + view.getInt32(at, true);
  const slot = (table, index) => {
    const slots = table - view.getInt32(table, true);
    const entry = 4 + 2 * index;
    const offset = entry < view.getUint16(slots, true) && view.getUint16(slots + entry, true);
    return offset && table + offset;
  };
  // The slots are those of Arrow's Message.header, Schema.fields, Field.type and Timestamp.timezone.
  const message = follow(view.getInt32(0, true) === -1 ? 8 : 4);
  const fields = follow(slot(follow(slot(message, 2)), 1));
  return Array.from({ length: view.getInt32(fields, true) }, (_, index) => {
    const field = follow(fields + 4 + 4 * index);
    const named = bytes[slot(field, 2)] === ARROW_TIMESTAMP && slot(follow(slot(field, 3)), 1);
    if (!named) return null;
    const start = follow(named) + 4;
    const text = bytes.subarray(start, start + view.getInt32(start - 4, true));
    const zone = new TextDecoder().decode(text);
    return zone === "UTC" ? null : zone;
  });
}

/** A function from milliseconds since 1970 to the seconds by which the zone is ahead of UTC. */
function offsetsIn(timeZone) {
  const seconds = (text) => {
    const [, sign, h, m, s = 0] = text.match(/([-+−])(\d\d):?(\d\d)(?::(\d\d))?$/) ?? [];
    return sign ? (sign === "+" ? 1 : -1) * (h * 3600 + m * 60 + Number(s)) : 0;
  };
  if (/^[-+]/.test(timeZone)) return () => seconds(timeZone);
  const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  const known = new Map();
  return (milliseconds) => {
    // Clocks change only on a quarter of an hour, and asking for every row would be slow.
    const start = Math.floor(milliseconds / QUARTER_HOUR) * QUARTER_HOUR;
    if (Math.abs(start) > LATEST_DATE) return 0;
    if (!known.has(start)) known.set(start, seconds(format.format(start)));
    return known.get(start);
  };
}

/** Marks the columns that have a zone, and gives for each the function that pairs its values. */
function pairWithOffsets(columns, metadata) {
  const [zones, nodes] = [zonesOf(metadata), parquetSchema(metadata).children];
  return columns.map((column, index) => {
    const [kind, digits] = column[1];
    // pyarrow gives the old type INT96 no zone.
    const hasZone = kind === "timestamp" && zones[index] && nodes[index].element.type !== "INT96";
    if (!hasZone) return (value) => value;
    column[1] = ["zoned", digits];
    const offset = offsetsIn(zones[index]);
    return (ticks) => ticks == null ? null : [ticks, offset(Number(ticks) / 10 ** (digits - 3))];
  });
}

function forJson(_key, value) {
  if (typeof value === "bigint") return `${value}`;
  if (typeof value === "number" && !Number.isFinite(value)) return `${value}`;
  return ArrayBuffer.isView(value) ? Array.from(value) : value ?? null;
}

/** Stops at a limit, and leaves it to Python to say so. */
async function read(bytes, { mostRows, mostBytes, batchRows }) {
  const metadata = parquetMetadata(bytes.buffer, { geoparquet: false });
  const columns = fieldsOf(parquetSchema(metadata).children);
  const paired = pairWithOffsets(columns, metadata);
  metadata.schema.forEach(keepAsStored);
  const rows = Number(metadata.num_rows);
  const size = metadata.row_groups.flatMap((group) => group.columns)
    .map(({ meta_data: chunk }) => [chunk.total_uncompressed_size, chunk.num_values].map(Number))
    .reduce((sum, sizes) => sum + Math.max(...sizes), 0);
  const batches = [];
  if (rows > mostRows || size > mostBytes) return { summary: [columns, rows, size], batches };

  const options = {
    file: bytes.buffer,
    metadata,
    compressors: { ...compressors, LZ4_RAW },
    parsers: { timestampFromNanoseconds: (nanoseconds) => nanoseconds },
    utf8: false,
  };
  let rowStart = 0;
  let written = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let records = [];
    await parquetRead({ ...options, rowStart, rowEnd, onComplete: (all) => records = all });
    for (let first = 0; first < records.length; first += batchRows) {
      const part = records.slice(first, first + batchRows);
      const values = paired.map((pair, index) => part.map((record) => pair(record[index])));
      batches.push(new TextEncoder().encode(JSON.stringify(values, forJson)));
      // A long text that is stored once may stand in every row.
      written += batches.at(-1).length;
      if (written > mostBytes) return { summary: [columns, rows, written], batches: [] };
    }
    rowStart = rowEnd;
  }
  return { summary: [columns, rows, size], batches };
}

globalThis.onmessage = async ({ data: { bytes, limits } }) => {
  const { summary, batches } = await read(bytes, JSON.parse(limits))
    .catch((error) => ({ summary: `${error}`, batches: [] }));
  postMessage({ summary: JSON.stringify(summary), batches }, batches.map(({ buffer }) => buffer));
};
