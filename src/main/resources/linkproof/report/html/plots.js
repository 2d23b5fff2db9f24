// Line plots. Series differ by dash and marker as well as by colour.

const PLOT = { width: 560, height: 250, left: 52, right: 34, top: 22, bottom: 28 };
const MOST_MARKERS = 60;
const MOST_LABELS = 7;

function linearAxis(values) {
  const highest = Math.max(...values) || 1;
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const step = power * [1, 2, 5, 10].find((multiple) => highest / (power * multiple) <= 5);
  const ticks = indices(Math.ceil(highest / step) + 1).map((index) => index * step);
  return { ticks, place: (value) => value / ticks.at(-1) };
}

function logarithmicAxis(values) {
  const powers = values.map((value) => Math.log10(Math.max(value, 0.001)));
  const low = Math.floor(Math.min(...powers));
  const high = Math.max(low + 1, Math.ceil(Math.max(...powers)));
  return {
    ticks: indices(high - low + 1).map((index) => 10 ** (low + index)),
    place: (value) => Math.max(0, Math.log10(value) - low) / (high - low),
  };
}

/** Labels for some of the points, far enough apart not to touch. */
function spacedLabels(xs, place) {
  const kept = [];
  for (const x of xs) {
    if (!kept.length || place(x.at) - place(kept.at(-1).at) >= 1 / MOST_LABELS) kept.push(x);
  }
  return kept;
}

/** `xs` are the places on the x axis, each with `at` and a `label`. Each series has a value for every one. */
function plot({ title, hint, unit, xs, series, axisOf = linearAxis }) {
  const yAxis = axisOf(series.flatMap(({ values }) => values.map((value) => value / unit.size)));
  const across = (at) => (xs.at(-1).at === xs[0].at ? 0.5 : (at - xs[0].at) / (xs.at(-1).at - xs[0].at));
  const x = (at) => PLOT.left + across(at) * (PLOT.width - PLOT.left - PLOT.right);
  const y = (value) => PLOT.height - PLOT.bottom - yAxis.place(value) * (PLOT.height - PLOT.top - PLOT.bottom);
  const rule = (tick) => svg(
    'g',
    {},
    svg('line', { class: 'rule', x1: PLOT.left, x2: PLOT.width - PLOT.right, y1: y(tick), y2: y(tick) }),
    svg('text', { x: PLOT.left - 8, y: y(tick) + 4, 'text-anchor': 'end' }, String(Number(tick.toPrecision(6)))),
  );
  const label = ({ at, label: text }) => svg('text', { x: x(at), y: PLOT.height - 8, 'text-anchor': 'middle' }, text);
  const line = ({ name, look, values }) => {
    const points = values.map((value, index) => [x(xs[index].at), y(value / unit.size)]);
    const marker = ([cx, cy], index) => svg(
      'circle',
      { cx, cy, r: points.length > MOST_MARKERS ? 1.5 : 3 },
      svg('title', {}, `${xs[index].label}, ${name}: ${withUnit(values[index], unit)}`),
    );
    return svg('g', { class: `series ${look}` }, svg('polyline', { points: points.join(' ') }), points.map(marker));
  };
  const key = ({ name, look }) => html(
    'span',
    {},
    svg('svg', { class: `series ${look}`, width: 26, height: 8 }, svg('polyline', { points: '0,4 26,4' })),
    name,
  );
  return html(
    'figure',
    { class: 'plot' },
    html('figcaption', {}, html('b', {}, title), hint),
    svg(
      'svg',
      { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: 'img', 'aria-label': title },
      svg('text', { x: PLOT.left - 8, y: 10, 'text-anchor': 'end' }, unit.symbol),
      yAxis.ticks.map(rule),
      spacedLabels(xs, across).map(label),
      series.map(line),
    ),
    html('p', { class: 'legend' }, series.map(key)),
  );
}

const acrossPairs = (ranges, best, worst) => [
  { name: 'best pair', look: 'faint', values: ranges.map((range) => range[best]) },
  { name: 'worst pair', look: 'worst', values: ranges.map((range) => range[worst]) },
  { name: 'median', look: 'main', values: ranges.map((range) => range.median) },
];

function sweepPlot(stage) {
  const sizes = stage.sizes.filter((size) => size.range);
  const peak = Math.max(...sizes.map((size) => size.range.median));
  const half = sizes.find((size) => size.range.median >= peak / 2);
  const summary = `The median peaks at ${withUnit(peak, RATE)}, and reaches half of that at ${sizeText(half.bytes)}.`;
  const ranges = sizes.map((size) => size.range);
  return plot({
    title: `${stage.name}: ${isLatency(stage) ? 'p50 latency' : 'bandwidth'} by message size`,
    hint: isLatency(stage) ? '' : summary,
    unit: unitOf(stage),
    xs: sizes.map(({ bytes }) => ({ at: Math.log2(bytes), label: sizeText(bytes) })),
    series: isLatency(stage) ? acrossPairs(ranges, 'minimum', 'maximum') : acrossPairs(ranges, 'maximum', 'minimum'),
  });
}

function latencyPlot(stage) {
  const medians = ['p50', 'p99']
    .filter((point) => stage.latencies[point])
    .map((point) => `the median ${point} is ${withUnit(stage.latencies[point].median, MICROSECONDS)}`);
  return plot({
    title: `${stage.name}: half a round trip by percentile`,
    hint: `Across the pairs, ${medians.join(' and ')}.`,
    unit: MICROSECONDS,
    axisOf: logarithmicAxis,
    xs: Object.keys(stage.latencies).map((label, at) => ({ at, label })),
    series: acrossPairs(Object.values(stage.latencies), 'minimum', 'maximum'),
  });
}

function timelinePlot({ name, intervals }) {
  const clock = (time) => time.slice(11, 19);
  const failures = intervals.filter((interval) => interval.failed > 0).map((interval) => clock(interval.started));
  const troubles = `Transfers failed in ${failures.length} of ${intervals.length} intervals, first at ${failures[0]}.`;
  return plot({
    title: `${name}: the sum of all flows over time`,
    hint: `${failures.length ? troubles : 'No transfer failed.'} Times are in UTC.`,
    unit: RATE,
    xs: intervals.map(({ started }) => ({ at: Date.parse(started), label: clock(started) })),
    series: [
      { name: 'worst step', look: 'worst', values: intervals.map((interval) => interval.lowest_bytes_per_second) },
      { name: 'mean', look: 'main', values: intervals.map((interval) => interval.bytes_per_second) },
    ],
  });
}

function trendPlot({ part, stage, measure, baseline, points }) {
  const unit = measure === 'latency_ns' ? MICROSECONDS : RATE;
  const latest = points.at(-1).value;
  const against = baseline ? `${percent(latest / baseline)} of the baseline` : 'with no baseline yet';
  const runs = { name: 'each run', look: 'main', values: points.map((point) => point.value) };
  return plot({
    title: `${part || 'Whole fabric'}: ${stage}`,
    hint: `The latest is ${withUnit(latest, unit)}, ${against}.`,
    unit,
    xs: points.map(({ at }) => ({ at: Date.parse(at), label: at.slice(0, 10) })),
    series: baseline ? [{ name: 'baseline', look: 'faint', values: points.map(() => baseline) }, runs] : [runs],
  });
}
