// One kernel as a whole: its bottleneck, slots, roofline, occupancy and memory.

function verdictCard(kernel) {
  const [worst] = kernel.causes;
  const rows = kernel.causes.filter(cause => cause.share >= 0.01)
                   .map(cause => [cause.name, place(cause), percent(cause.share)]);
  const node = card(
      `Bottleneck: ${worst.name}${worst.file ? ` at ${place(worst)}` : ''}`,
      html('p', {}, worst.advice),
      table([['Cause', 'text'], ['Mostly at', 'text'], ['Slots']], rows));
  node.classList.add('verdict');
  return node;
}

function slotsCard(kernel) {
  const all = sum(Object.values(kernel.slots));
  return card(
      `Where the ${count(all)} issue slots went`, bar(Object.entries(kernel.slots), all),
      legend(Object.keys(kernel.slots), name => percent(kernel.slots[name], all)));
}

function rooflineCard(kernel) {
  const {cycles, memory_read_bytes: read, memory_write_bytes: written} = kernel.counters;
  const peak = 2 * config.cores * config.lanes;
  // Without floating point, each lane's instruction counts as an operation.
  const [unit, operations, roof] = kernel.flops ?
      ['floating-point operations', kernel.flops, peak] :
      ['lane instructions', kernel.counters.thread_instructions, peak / 2];
  const intensity = operations / (read + written), rate = operations / cycles;
  const ridge = roof / profile.bandwidth;
  const left = Math.min(ridge / 64, intensity / 2), right = Math.max(ridge * 64, intensity * 2);
  const bottom = Math.min(left * profile.bandwidth, rate / 2), top = roof * 2;
  const x = value => 44 + 326 * Math.log(value / left) / Math.log(right / left);
  const y = value => 150 - 144 * Math.log(value / bottom) / Math.log(top / bottom);
  const ticks = (low, high) => Array.from({length: 17}, (_, power) => Number(`1e${power - 8}`))
                                   .filter(one => one >= low && one <= high);
  const corners = [[left, left * profile.bandwidth], [ridge, roof], [right, roof]];
  const plot = svg(
      'svg', {viewBox: '0 0 380 184', role: 'img', 'aria-label': 'Roofline'},
      svg('path', {d: 'M44 6V150H370', fill: 'none', stroke: '#9aa3b1'}),
      ticks(left, right).map(one => svg('text', {x: x(one), y: 164, 'text-anchor': 'middle'}, one)),
      ticks(bottom, top).map(one => svg('text', {x: 40, y: y(one) + 4, 'text-anchor': 'end'}, one)),
      svg('text', {x: 207, y: 180, 'text-anchor': 'middle'}, `${unit} per byte of memory traffic`),
      svg('text', {x: 50, y: 14}, 'per cycle'), svg('polyline', {
        points: corners.map(([a, b]) => `${x(a)},${y(b)}`).join(' '),
        fill: 'none',
        stroke: '#0072b2',
        'stroke-width': 2
      }),
      operations ? svg('circle', {cx: x(intensity), cy: y(rate), r: 5, fill: '#d55e00'}) : []);
  const reach = Math.min(roof, intensity * profile.bandwidth);
  return card(`Roofline: ${rate.toFixed(2)} a cycle, ${percent(rate, reach)} of the roof`, plot);
}

const facts = rows => table([[null, 'text'], []], rows.filter(([, value]) => value !== ''));

function occupancyCard(kernel) {
  const counters = kernel.counters;
  const warps = Math.ceil(kernel.local_size.reduce((a, b) => a * b) / config.lanes);
  const groups = Math.floor(config['local.size'] / kernel.local_bytes);
  return card(
      `Occupancy: ${percent(kernel.resident_warps, config.warps)}`, facts([
        ['Warps in a core, on average', `${kernel.resident_warps.toFixed(1)} of ${config.warps}`],
        [
          'Limited by',
          groups * warps < config.warps ? `local memory, to ${groups * warps} warps` : ''
        ],
        ['Work-items', kernel.global_size.join(' × ')],
        ['Work-group', kernel.local_size.join(' × ')],
        ['Local memory of a group', `${count(kernel.local_bytes)} bytes`],
        [
          'Instructions a cycle and core',
          (counters.warp_instructions / counters.cycles / config.cores).toFixed(2)
        ],
        [
          'Active lanes',
          percent(counters.thread_instructions, counters.warp_instructions * config.lanes)
        ],
      ]));
}

function memoryCard({counters}) {
  const hits = cache =>
      percent(counters[`${cache}_hits`], counters[`${cache}_hits`] + counters[`${cache}_misses`]);
  const bytes = counters.memory_read_bytes + counters.memory_write_bytes;
  return card(
      'Caches and banks', facts([
        ['Data cache hits', hits('dcache')],
        ['Lines prefetched', count(counters.dcache_prefetches)],
        ['Shared cache hits', hits('l2')],
        ['Texture cache misses', counters.texture_samples ? count(counters.texture_misses) : ''],
        ['Accesses to local memory', count(counters.local_accesses)],
        ['Cycles of bank conflicts', count(counters.bank_conflicts)],
        ['Bytes read from memory', count(counters.memory_read_bytes)],
        ['Bytes written to memory', count(counters.memory_write_bytes)],
        ['Bandwidth used', percent(bytes, counters.cycles * profile.bandwidth)],
      ]));
}
