// Shows the sections for which the run has something.

function showPlots(id, figures) {
  if (figures.length) showSection(id, html('div', { class: 'plots' }, figures));
}

const reached = run.stages.filter((stage) => stage.count > 0);
const sweeps = reached.filter((stage) => stage.sizes.filter((size) => size.range).length > 1);
if (reached.length) {
  showSection('map', ...heatMap(reached));
  showSection('transfers', ...transferTable());
}
showSection('nics', ...nicTable());
showPlots('plots', [...sweeps.map(sweepPlot), ...reached.filter(isLatency).map(latencyPlot)]);
showPlots('timelines', run.stages.filter((stage) => stage.intervals.length).map(timelinePlot));
showPlots('trends', run.trends.filter((trend) => trend.points.length).map(trendPlot));
document.getElementById('waiting').remove();
