// The run, as PageData.java wrote it, and how its figures read.

async function unpack(base64) {
  const packed = atob(base64);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

const run = await unpack(document.getElementById('data').textContent);

const isLatency = (stage) => stage.latencies.p50 !== undefined;
const largestSize = (stage) => stage.sizes.at(-1).bytes;
const rangeAt = (stage, bytes) => stage.sizes.find((size) => size.bytes === bytes)?.range;
const hostName = (rank) => run.nodes[rank].name;
const nicName = (rank, rail) => run.nodes[rank].nics[rail];
const totalRows = run.stages.reduce((sum, stage) => sum + stage.count, 0);
const keptEveryRow = run.rows.src.length === totalRows;

/** One transfer out of a table of columns. Its figure is undefined if it was not measured. */
function transferAt(columns, index, stage = run.stages[columns.stage[index]]) {
  const measured = (figure) => (figure >= 0 ? figure : undefined);
  return {
    stage,
    src: columns.src[index],
    srcRail: columns.srcRail[index],
    dst: columns.dst[index],
    dstRail: columns.dstRail[index],
    badness: columns.status[index],
    status: run.statuses[columns.status[index]],
    bytes: columns.bytes[index],
    figure: measured(columns.figure[index]),
    tail: measured(columns.tail?.[index]),
    detail: columns.detail?.[index] ?? '',
  };
}

/** How well a figure does against the median of its stage and size: below 1 is worse, for latency too. */
function shareOfMedian({ stage, bytes, figure }) {
  const median = rangeAt(stage, bytes)?.median;
  if (figure === undefined || !median) return undefined;
  return isLatency(stage) ? median / figure : figure / median;
}

/** The order of Badness.java. */
function worse(one, other) {
  if (!one) return other;
  const slower = ((one.figure ?? 0) - (other.figure ?? 0)) * (isLatency(one.stage) ? -1 : 1);
  return (other.badness - one.badness || other.bytes - one.bytes || slower) > 0 ? other : one;
}

const digits = (number, count) => (number >= 10 ** (count - 1) ? number.toFixed(0) : number.toPrecision(count));
const counted = (number) => number.toLocaleString('en-US');
const percent = (share) => `${Math.round(share * 100)}%`;

const RATE = { symbol: run.unit.symbol, size: run.unit.bytes_per_second };
const MICROSECONDS = { symbol: '\u00b5s', size: 1000 };
const unitOf = (stage) => (isLatency(stage) ? MICROSECONDS : RATE);
const amount = (figure, unit, count = 4) => digits(figure / unit.size, count);
const withUnit = (figure, unit) => (figure === undefined ? '' : `${amount(figure, unit)} ${unit.symbol}`);

function sizeText(bytes) {
  const power = [3, 2, 1].find((candidate) => bytes % 1024 ** candidate === 0);
  return power ? bytes / 1024 ** power + ' KMG'[power] : `${bytes} B`;
}

function describe(transfer) {
  const { stage, src, srcRail, dst, dstRail, figure, status, bytes, detail } = transfer;
  const ends = `${hostName(src)} ${nicName(src, srcRail)} \u2192 ${hostName(dst)} ${nicName(dst, dstRail)}`;
  const size = stage.sizes.length > 1 ? `${sizeText(bytes)} messages` : '';
  return `${ends}: ${[status, withUnit(figure, unitOf(stage)), size, detail].filter(Boolean).join(', ')}`;
}
