// A row for each warp over the window's cycles, and one warp's instructions through the pipeline.

const ROW = 20, GUTTER = 84, AXIS = 18;
const PIPELINE_ROWS = 24;
const STAGES = [
  ['issue', '#009e73'], ['operands', '#56b4e9'], ['execute or wait for memory', '#e69f00'],
  ['write-back', '#0072b2']
];

const instructionsByPc =
    profile.kernels.map(kernel => new Map(kernel.instructions.map(one => [one.pc, one])));
const rowOf = (core, warp) => core * config.warps + warp;
const rowName = row => `core ${Math.floor(row / config.warps)} warp ${row % config.warps}`;
const maskText = lanes =>
    Array.from({length: config.lanes}, (_, lane) => lanes >>> lane & 1 ? '■' : '·').join('');

const issues = profile.timeline.issues.map(([cycle, core, warp, latency, lanes, pc, kernel]) => ({
                                             cycle,
                                             row: rowOf(core, warp),
                                             latency,
                                             lanes,
                                             instruction: instructionsByPc[kernel].get(pc)
                                           }));
const stalls = profile.timeline.stalls.map(
    ([cycle, core, warp, cycles, reason]) =>
        ({cycle, row: rowOf(core, warp), cycles, name: profile.waits[reason]}));

function drawRows(canvas, first, scale) {
  const rows = config.cores * config.warps;
  canvas.width = canvas.clientWidth;
  canvas.height = AXIS + rows * ROW;
  const pen = canvas.getContext('2d');
  const x = cycle => GUTTER + (cycle - first) * scale;
  const shows = (cycle, cycles) => cycle + cycles > first && x(cycle) < canvas.width;
  pen.globalAlpha = 0.45;
  for (const {cycle, row, cycles, name} of stalls.filter(one => shows(one.cycle, one.cycles))) {
    pen.fillStyle = SLOTS[name][0];
    pen.fillRect(x(cycle), AXIS + row * ROW + 6, cycles * scale, ROW - 14);
  }
  pen.globalAlpha = 1;
  const height = (ROW - 2) / config.lanes, width = scale > 3 ? scale - 1 : Math.max(scale, 1);
  for (const {cycle, row, lanes} of issues.filter(one => shows(one.cycle, 1))) {
    for (let lane = 0; lane < config.lanes; ++lane) {
      pen.fillStyle = SLOTS[lanes >>> lane & 1 ? 'issued' : 'idle'][0];
      pen.fillRect(x(cycle), AXIS + row * ROW + lane * height, width, height + 0.3);
    }
  }
  pen.clearRect(0, 0, GUTTER, canvas.height);
  pen.fillStyle = '#5b6677';
  pen.font = '11px sans-serif';
  for (let row = 0; row < rows; ++row)
    pen.fillText(rowName(row), 0, AXIS + row * ROW + 13, GUTTER - 4);
  const step = 10 ** Math.ceil(Math.log10(70 / scale));
  for (let cycle = Math.ceil(first / step) * step; x(cycle) < canvas.width; cycle += step) {
    pen.fillText(`|${count(cycle)}`, x(cycle) - 1, 11);
  }
}

function pipeline(row, from) {
  const shown = issues.filter(one => one.row === row && one.cycle >= from).slice(0, PIPELINE_ROWS);
  if (!shown.length) return card(`${rowName(row)} issues nothing from cycle ${count(from)} on`);
  const start = shown[0].cycle;
  const span = Math.max(40, ...shown.map(one => one.cycle + Math.max(one.latency, 2) + 1 - start));
  const piece = (cycles, colour, title = '') =>
      html('i', {style: `width:${100 * cycles / span}%;background:${colour}`, title});
  const stages = ({cycle, latency}) =>
      [piece(cycle - start, 'none'),
       ...[1, 1, latency ? latency - 2 : 1, latency ? 1 : 0].map(
           (cycles, at) => piece(cycles, STAGES[at][1], STAGES[at][0]))];
  const key = STAGES.map(
      ([name, colour]) => html('span', {}, html('i', {style: `background:${colour}`}), name));
  return card(
      `The pipeline: ${rowName(row)}`, html('div', {class: 'legend'}, key),
      table(
          [
            ['Cycle'], ['Source', 'text'], ['Instruction', 'text mask'], ['Lanes', 'mask'],
            [`${span} cycles`, 'code stages']
          ],
          shown.map(
              one =>
                  [count(one.cycle), place(one.instruction), one.instruction.text,
                   maskText(one.lanes), stages(one)])));
}

function showTimeline(section) {
  section.append(html('h2', {}, 'Timeline'));
  if (!issues.length) {
    section.append(html('p', {}, 'Nothing issued in the window. Choose another with --cycles.'));
    return;
  }
  const first = issues[0].cycle, last = issues[issues.length - 1].cycle;
  const canvas = html('canvas', {}), detail = html('div', {}, pipeline(issues[0].row, first));
  const start = html('input', {type: 'range', min: first, max: last, value: first});
  const zoom = html('input', {type: 'range', min: -4, max: 5, value: 2, style: 'width:120px'});
  const note = `Cycles ${count(first)} to ${count(last)}${
                   profile.timeline.cut ? ', where the page cuts the window short' : ''}. ` +
      'Each mark is an instruction with its lane mask. Click a row for its pipeline, ' +
      'and choose other cycles with --cycles.';
  section.append(
      card(
          'Warps', html('p', {class: 'note'}, note), html('label', {}, 'From', start),
          html('label', {}, 'Zoom', zoom), legend(['issued', ...profile.waits]), canvas),
      detail);
  const draw = () => drawRows(canvas, Number(start.value), 2 ** zoom.value);
  start.oninput = zoom.oninput = window.onresize = draw;
  canvas.onclick = ({offsetX, offsetY}) => detail.replaceChildren(pipeline(
      Math.max(0, Math.floor((offsetY - AXIS) / ROW)),
      Number(start.value) + Math.max(0, Math.floor((offsetX - GUTTER) / 2 ** zoom.value))));
  draw();
}
