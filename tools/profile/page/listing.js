// A kernel's source beside its disassembly. Choosing a row of one marks its rows in the other.

const COST_COLUMNS = [['Issued'], ['Stalls'], [''], ['Lanes'], ['Coalescing']];
const CONTEXT_LINES = 3;

function costCells(instructions, slots) {
  if (!instructions.length) return COST_COLUMNS.map(() => '');
  const total = name => sum(instructions.map(one => one[name]));
  const stalls =
      profile.waits.map((name, at) => [name, sum(instructions.map(one => one.stalls[at]))]);
  const stalled = sum(stalls.map(([, some]) => some));
  return [
    count(total('issued')),
    stalled ? percent(stalled, slots) : '',
    bar(stalls, slots),
    percent(total('lanes'), total('issued') * config.lanes),
    percent(total('least_accesses'), total('accesses')),
  ];
}

const lineKey = ({file, line}) => `${line} ${file}`;

// The lines that have instructions, and a few around each.
function sourceRows(kernel) {
  const files = new Map();
  for (const one of kernel.instructions) {
    if (!files.has(one.file)) files.set(one.file, new Map());
    const lines = files.get(one.file);
    const last =
        Math.max(one.line, Math.min(one.line + CONTEXT_LINES, profile.sources[one.file].length));
    for (let line = Math.max(one.line && 1, one.line - CONTEXT_LINES); line <= last; ++line) {
      if (!lines.has(line)) lines.set(line, []);
    }
    lines.get(one.line).push(one);
  }
  return [...files].flatMap(
      ([file, lines]) => [...lines]
                             .sort(([a], [b]) => a - b)
                             .map(([line, instructions]) => ({file, line, instructions})));
}

function listing(kernel) {
  const slots = sum(Object.values(kernel.slots));
  const lines = sourceRows(kernel);
  const panes = [
    [
      lines,
      table(
          [['Line'], ...COST_COLUMNS, ['Source', 'code']],
          lines.map(
              one =>
                  [html('span', {title: one.file}, one.line || ''),
                   ...costCells(one.instructions, slots),
                   one.line ? profile.sources[one.file][one.line - 1] || '' : `in ${one.file}`]))
    ],
    [
      kernel.instructions,
      table(
          [['PC'], ...COST_COLUMNS, ['Instruction', 'code']],
          kernel.instructions.map(one => [hex(one.pc), ...costCells([one], slots), one.text]))
    ],
  ].map(([items, node]) => ({
          items,
          rows: [...node.tBodies[0].rows],
          box: html('div', {class: 'scrolls'}, node)
        }));

  const choose = (chosen, from) => {
    for (const pane of panes) {
      const marked = pane.rows.filter(
          (row, at) => row.classList.toggle('chosen', lineKey(pane.items[at]) === lineKey(chosen)));
      if (pane !== from && marked.length) pane.box.scrollTop = marked[0].offsetTop - 120;
    }
  };
  for (const pane of panes)
    pane.rows.forEach((row, at) => onChoice(row, () => choose(pane.items[at], pane)));
  const note =
      'Stalls are charged to the instruction that was waited for. Coalescing is the least ' +
      'number of cycles that the accesses could have taken, over those that they took.';
  return {
    choose,
    node: html(
        'div', {}, html('div', {class: 'columns listing'}, panes.map(pane => pane.box)),
        html('p', {class: 'note'}, note)),
  };
}
