// Writes a ZIP, uncompressed, which is how a folder or several files are sent as one.

const [LOCAL, CENTRAL, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const VERSION = 20;
const UTF8_NAMES = 0x800;
/** The first of January 1980, as DOS counts. */
const DATE = 0x21;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}

/** @param {number[]} numbers */
const shorts = (...numbers) => numbers.flatMap((number) => [number & 0xff, (number >>> 8) & 0xff]);
/** @param {number[]} numbers */
const longs = (...numbers) => numbers.flatMap((number) => shorts(number, number >>> 16));
/** @param {number[][]} parts */
const record = (...parts) => new Uint8Array(parts.flat());

/**
 * It holds a copy of each file. There may be up to 65,535 of them, and 4 GB.
 * @param {[string, Blob][]} files each with its path
 */
export async function zip(files) {
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [path, file] of files) {
    const name = new TextEncoder().encode(path);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const described = [
      ...shorts(VERSION, UTF8_NAMES, 0, 0, DATE),
      ...longs(crc32(bytes), bytes.length, bytes.length),
      ...shorts(name.length, 0),
    ];
    const entry = new Blob([record(longs(LOCAL), described), name, bytes]);
    entries.push(entry);
    directory.push(
      record(longs(CENTRAL), shorts(VERSION), described, shorts(0, 0, 0), longs(0, offset)),
      name,
    );
    offset += entry.size;
  }
  const listing = new Blob(directory);
  const end = record(
    longs(END),
    shorts(0, 0, files.length, files.length),
    longs(listing.size, offset),
    shorts(0),
  );
  return new Blob([...entries, listing, end]);
}
