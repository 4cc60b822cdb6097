// Lists the kernels, the longest first, and shows the one that is chosen.

function showKernel(kernel) {
  const code = listing(kernel);
  const faults =
      profile.launches.filter(one => one.faulted && profile.kernels[one.kernel] === kernel).length;
  document.getElementById('kernel').replaceChildren(
      html('h2', {}, kernel.name),
      faults ? html('p', {}, `Launches that ended in a fault: ${faults}`) : '',
      html('div', {class: 'columns'}, verdictCard(kernel), slotsCard(kernel)),
      html(
          'div', {class: 'columns'}, rooflineCard(kernel), occupancyCard(kernel),
          memoryCard(kernel)),
      code.node);
  code.choose(kernel.causes[0]);
}

function showKernels(section) {
  const cycles = sum(profile.launches.map(one => one.cycles));
  document.getElementById('machine').textContent =
      `${config.cores} × ${config.warps} × ${config.lanes} (cores × warps × lanes). ` +
      `Launches: ${count(profile.launches.length)}. Cycles: ${count(cycles)}.`;
  const kernels = [...profile.kernels].sort((a, b) => b.counters.cycles - a.counters.cycles);
  const list = table(
      [['Kernel', 'text'], ['Launches'], ['Cycles'], ['Share'], ['Bottleneck', 'text']],
      kernels.map(
          one =>
              [one.name, count(one.launches), count(one.counters.cycles),
               percent(one.counters.cycles, cycles), one.causes[0].name]));
  const rows = [...list.tBodies[0].rows];
  rows.forEach((row, at) => onChoice(row, () => {
                 for (const other of rows) other.classList.toggle('chosen', other === row);
                 showKernel(kernels[at]);
               }));
  section.append(list);
  rows[0].click();
}

showKernels(document.getElementById('kernels'));
showTimeline(document.getElementById('timeline'));
