// One tab of the built app, with instruments on its thread and in its worker.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { launchOptions, openPage } from '../support/browser.js';
import { scratchFolder } from '../support/paths.js';

const MEMORY_INTERVAL_MS = 500;

/**
 * A cancel is a message. It gets in when the worker next pauses, and takes effect at the next look at the signal. So
 * the longest such wait in a stage is what a cancel at the worst moment of that stage would take.
 */
function watchWorker() {
  const seen = (self.seen = { waits: {}, buffers: 0 });
  let [stage, reported, lastPause, sentAt, hasLooked, listeners] = ['read', 'read', 0, undefined, false, 0];
  function look() {
    if (hasLooked && sentAt) seen.waits[stage] = Math.max(seen.waits[stage] ?? 0, performance.now() - sentAt);
    [stage, sentAt, hasLooked] = [reported, undefined, true];
  }
  self.startWatch = () => ([seen.waits, sentAt] = [{}, undefined]);
  setInterval(() => {
    sentAt ??= lastPause;
    lastPause = performance.now();
    if (listeners > 0) look();
  }, 10);
  function before(owner, name, note) {
    const method = owner[name];
    owner[name] = function (...parameters) {
      note(...parameters);
      return method.apply(this, parameters);
    };
  }
  before(MessagePort.prototype, 'postMessage', (message) => {
    reported = message?.argumentList?.[0]?.value?.progress?.stage ?? reported;
  });
  before(AbortSignal.prototype, 'throwIfAborted', look);
  before(AbortSignal.prototype, 'addEventListener', () => listeners++);
  before(AbortSignal.prototype, 'removeEventListener', () => listeners--);
  // Each run starts by cancelling the last. The time between runs is no wait.
  before(AbortController.prototype, 'abort', () => (sentAt = undefined));
  if (!self.GPUDevice) return;
  before(GPUDevice.prototype, 'createBuffer', () => seen.buffers++);
  before(GPUBuffer.prototype, 'destroy', () => seen.buffers--);
}

function watchPage() {
  window.workspace = document.querySelector('frobenius-app').workspace;
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: 'longtask' });
}

export class Tab {
  /** Gives `use` a new browser, so that no measurement inherits memory or compiled code. */
  static async with(url, use, { webgpu } = {}) {
    const options = launchOptions({ webgpu, args: ['--enable-blink-features=ForceEagerMeasureMemory'] });
    // A private window would keep saved work in memory, and not on the disk.
    const profile = scratchFolder();
    let context;
    const newContext = async (usual) =>
      (context = await chromium.launchPersistentContext(profile, { ...options, ...usual }));
    try {
      const tab = Object.assign(new Tab(), await openPage({ newContext }, url));
      tab.system = await context.browser().newBrowserCDPSession();
      await tab.watch();
      await tab.page.waitForLoadState('networkidle');
      return await use(tab);
    } finally {
      await context?.close();
      rmSync(profile, { recursive: true });
    }
  }

  async watch() {
    this.page.setDefaultTimeout(0);
    await this.page.evaluate(watchPage);
    await this.until(() => workspace.device);
    await this.page.workers()[0].evaluate(watchWorker);
  }

  /** Waits until `test` holds in the page. An error there ends the benchmark. */
  async until(test) {
    await this.page.evaluate(`new Promise((resolve) => {
      const timer = setInterval(() => (workspace.notice?.isError || (${test})()) && resolve(clearInterval(timer)), 20);
    })`);
    const problem = await this.page.evaluate(
      () => (workspace.notice?.isError && workspace.notice.text) || workspace.result?.project.warning,
    );
    if (problem || this.errors.length > 0) throw new Error(problem || this.errors[0]);
  }

  finished() {
    return this.until(() => workspace.result && !workspace.running);
  }

  saved() {
    return this.until(() => workspace.result && !workspace.running && workspace.result.project.isSaved);
  }

  /** Runs the open file again with another model. */
  train(model) {
    return this.page.evaluate((id) => workspace.change(workspace.result, { model: { model: id } }), model);
  }

  /** The longest task on the page's thread, and the longest wait of a cancel in each stage, since the last call. */
  async delays() {
    const waits = await this.page.workers()[0].evaluate(() => [seen.waits, startWatch()][0]);
    return { waits, longestTask: await this.page.evaluate(() => [longestTask, (longestTask = 0)][0]) };
  }

  /** What the page and its workers hold after a garbage collection. */
  async held() {
    const { bytes } = await this.page.evaluate(() => performance.measureUserAgentSpecificMemory());
    return { bytes, buffers: await this.page.workers()[0].evaluate(() => seen.buffers) };
  }

  async processes() {
    return (await this.system.send('SystemInfo.getProcessInfo')).processInfo;
  }

  /** The time that `work` takes, and the CPU time and peak memory of all the browser's processes together. */
  async measure(work) {
    const before = await this.processes();
    const ids = before.map(({ id }) => id).join();
    const cpuMsOf = (processes) => 1000 * processes.reduce((total, { cpuTime }) => total + cpuTime, 0);
    let peakBytes = 0;
    function sample() {
      const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids], { encoding: 'utf8' }).trim().split(/\s+/);
      peakBytes = Math.max(peakBytes, 1024 * sizes.reduce((total, size) => total + Number(size), 0));
    }
    const [timer, started] = [setInterval(sample, MEMORY_INTERVAL_MS), performance.now()];
    await work().finally(() => clearInterval(timer));
    const ms = performance.now() - started;
    sample();
    return { ms, peakBytes, cpuMs: cpuMsOf(await this.processes()) - cpuMsOf(before) };
  }
}
