// Only the parts that the charts use, so that the rest of Plot stays out of the build.
export { areaY, barY, dot, line, plot, type PlotOptions, rectY, ruleX, ruleY, text } from '@observablehq/plot';
