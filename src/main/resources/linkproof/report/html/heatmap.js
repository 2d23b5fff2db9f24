// The heat map. A grid has at most 32 lines, so that every cell has room for its figure and mark: a large cluster
// opens from blocks of nodes to nodes, and a pair of nodes opens to its NICs.

const MOST_LINES = 32;
const ROOMY_LINES = 10;

// Blue to orange, which stays distinct under each common kind of colour blindness.
const SHADES = [
  [0.5, [240, 134, 48]],
  [0.72, [253, 190, 120]],
  [0.84, [251, 232, 218]],
  [0.9, [216, 231, 247]],
  [1.05, [152, 196, 234]],
];

function shade(share) {
  const above = SHADES.findIndex(([limit]) => share <= limit);
  if (above <= 0) return `rgb(${SHADES.at(above)[1]})`;
  const [[low, from], [high, to]] = SHADES.slice(above - 1);
  return `rgb(${from.map((channel, i) => Math.round(channel + ((to[i] - channel) * (share - low)) / (high - low)))})`;
}

const LOOKS = {
  ok: { look: 'ok', mark: '' },
  slow: { look: 'slow', mark: '\u25bc' },
  skipped: { look: 'untried', mark: '\u2013' },
  lost: { look: 'untried', mark: '?' },
};
const FAILED = { look: 'failed', mark: '\u2715' };

function cell(transfer, open) {
  if (!transfer) return html('td', { class: 'empty' });
  const { look, mark } = LOOKS[transfer.status] ?? FAILED;
  const share = shareOfMedian(transfer);
  const face = html(
    open ? 'button' : 'div',
    {
      class: `cell ${look}`,
      style: share === undefined ? undefined : `background: ${shade(share)}`,
      title: describe(transfer),
      click: open,
    },
    html('i', {}, mark),
    transfer.figure === undefined ? '' : amount(transfer.figure, unitOf(transfer.stage), 3),
  );
  return html('td', {}, face);
}

function grid(rowNames, columnNames, cellAt) {
  const dense = columnNames.length > ROOMY_LINES;
  const heading = (scope, name) => html('th', { scope, title: name }, html('span', {}, name));
  const corner = html('td', { class: 'corner' }, 'from \u2193 to \u2192');
  const line = (name, row) => html('tr', {}, heading('row', name), columnNames.map((_, column) => cellAt(row, column)));
  const head = html('tr', {}, corner, columnNames.map((name) => heading('col', name)));
  const table = html('table', { class: dense ? 'grid dense' : 'grid' }, head, rowNames.map(line));
  return html('div', { class: 'scrolls' }, table);
}

/** Splits the ranks from `first` up to `end` into at most MOST_LINES runs of neighbours. */
function axis({ first, end }) {
  let span = 1;
  while (span * MOST_LINES < end - first) span *= 2;
  const lines = indices(Math.ceil((end - first) / span))
    .map((line) => ({ first: first + line * span, end: Math.min(end, first + (line + 1) * span) }));
  return { lines, lineOf: (rank) => (rank >= first && rank < end ? Math.floor((rank - first) / span) : -1) };
}

const isOneNode = ({ first, end }) => end - first === 1;
const blockName = (block) => hostName(block.first) + (isOneNode(block) ? '' : ` \u2013 ${hostName(block.end - 1)}`);

/** The worst transfer in each cell of the grid between two blocks of nodes. */
function worstByCell(stage, rows, columns) {
  const worst = rows.lines.map(() => []);
  stage.worst.src.forEach((src, index) => {
    const [row, column] = [rows.lineOf(src), columns.lineOf(stage.worst.dst[index])];
    if (row >= 0 && column >= 0) worst[row][column] = worse(worst[row][column], transferAt(stage.worst, index, stage));
  });
  return worst;
}

/** A grid of nodes or blocks, and after it whatever its chosen cell opens to. The worst cell starts out chosen. */
function nodePanel(stage, from, to) {
  const [rows, columns] = [axis(from), axis(to)];
  const worst = worstByCell(stage, rows, columns);
  const opened = html('div', { class: 'opened' });
  const faces = new Map();
  const open = (transfer) => {
    faces.forEach((face, other) => face.setAttribute('aria-pressed', other === transfer));
    const [source, target] = [rows.lines[rows.lineOf(transfer.src)], columns.lines[columns.lineOf(transfer.dst)]];
    const atNodes = isOneNode(source) && isOneNode(target);
    opened.replaceChildren(...(atNodes ? [nicPanel(transfer)] : nodePanel(stage, source, target)));
  };
  const cellAt = (row, column) => {
    const transfer = worst[row][column];
    const made = cell(transfer, () => {
      open(transfer);
      opened.querySelector('figure').scrollIntoView({ block: 'nearest' });
    });
    if (transfer) faces.set(transfer, made.firstChild);
    return made;
  };
  const ofNodes = rows.lines.every(isOneNode) && columns.lines.every(isOneNode);
  const hint = `The worst transfer of each pair. Choose one to see its ${ofNodes ? 'NICs' : 'nodes'}.`;
  const figure = html(
    'figure',
    { class: 'nodes' },
    html('figcaption', {}, html('b', {}, ofNodes ? 'Nodes' : 'Blocks of nodes'), hint),
    grid(rows.lines.map(blockName), columns.lines.map(blockName), cellAt),
  );
  open([...faces.keys()].reduce(worse));
  return [figure, opened];
}

function nicPanel(worstOfPair) {
  const { stage, src, dst } = worstOfPair;
  const worst = run.nodes[src].nics.map(() => []);
  const add = (transfer) => {
    worst[transfer.srcRail][transfer.dstRail] = worse(worst[transfer.srcRail][transfer.dstRail], transfer);
  };
  run.rows.src.forEach((rank, index) => {
    const here = rank === src && run.rows.dst[index] === dst && run.stages[run.rows.stage[index]] === stage;
    if (here) add(transferAt(run.rows, index));
  });
  add(worstOfPair);
  const troubles = worst.flat().filter((transfer) => transfer.status !== 'ok');
  const hint = keptEveryRow ? 'Each pair of their NICs.' : 'A blank pair was not run, or is not among the worst rows.';
  return html(
    'figure',
    { class: 'nics' },
    html('figcaption', {}, html('b', {}, `${hostName(src)} \u2192 ${hostName(dst)}`), hint),
    grid(run.nodes[src].nics, run.nodes[dst].nics, (row, column) => cell(worst[row][column])),
    html('ul', { class: 'notes' }, troubles.map((transfer) => html('li', {}, describe(transfer)))),
  );
}

function legend(stage) {
  const key = (look, mark, meaning) => html('span', {}, html('span', { class: `cell ${look}` }, mark), meaning);
  const stops = indices(11).map((step) => shade(0.5 + step / 20));
  const ramp = html('span', { class: 'ramp', style: `background: linear-gradient(to right, ${stops})` });
  const median = rangeAt(stage, largestSize(stage))?.median;
  const poor = isLatency(stage) ? 'twice the median' : 'half the median';
  return html(
    'p',
    { class: 'legend' },
    median === undefined ? '' : html('span', {}, poor, ramp, `median, ${withUnit(median, unitOf(stage))}`),
    key('slow', LOOKS.slow.mark, 'slow'),
    key('failed', FAILED.mark, 'failed'),
    key('untried', LOOKS.lost.mark, 'rank lost'),
    key('untried', LOOKS.skipped.mark, 'skipped'),
    key('blank', '', 'not run'),
  );
}

function heatMap(stages) {
  const body = html('div');
  const everyNode = { first: 0, end: run.nodes.length };
  const choose = (stage) => {
    tabs.forEach((tab, index) => tab.setAttribute('aria-pressed', stages[index] === stage));
    body.replaceChildren(legend(stage), html('div', { class: 'panels' }, nodePanel(stage, everyNode, everyNode)));
  };
  const tabs = stages.map((stage) => {
    const measure = `${isLatency(stage) ? 'p50 in ' : ''}${unitOf(stage).symbol} at ${sizeText(largestSize(stage))}`;
    const mark = hasTrouble(stage) ? `${FAILED.mark} ` : '';
    return html('button', { click: () => choose(stage) }, mark + stage.name, html('small', {}, measure));
  });
  choose(stages.find(hasTrouble) ?? stages[0]);
  return [html('nav', { class: 'tabs' }, tabs), body];
}

const hasTrouble = (stage) => stage.worst.status.some((badness) => badness > 0);
